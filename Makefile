# Each target first installs whatever it needs and the machine lacks.
#
#   make demo       install the package, and print a ranking and a forecast
#   make test       run the tests; FILTER=regex picks files
#   make bench      run the benchmarks; ONLY=name picks one, QUICK=1 shrinks them, and
#                   CASES=regex picks among those of ONLY=verbs or ONLY=coverage
#   make docs       regenerate the Rcpp exports, NAMESPACE and man/
#   make vignettes  knit the templates on real data into vignettes/; ONLY=name picks one
#   make format     format the C++
#   make checks     everything that CI runs after the tests; each of CHECKS is a target too
#   make clean      remove the build directory
#
# These are too slow for CHECKS:
#
#   make coverage          measure the tests' line coverage of R and C++, and fail under 90%
#   make check-sanitizers  run the tests under AddressSanitizer and UBSan
#   make fuzz              edit each field of each kind of fit and model, and fail on a crash;
#                          ONLY=regex picks objects, SAMPLE=0.1 a proportion, and SEED=2 a seed
#
# Every target uses the first R on the PATH. To check on a current R from conda-forge:
#
#   micromamba create -n r -c conda-forge r-base r-callr r-data.table r-dicekriging r-future.apply \
#     r-generics r-ggplot2 r-lubridate r-openxlsx r-pcapp r-rcppeigen r-readxl r-rmarkdown \
#     r-stringi r-survival r-testthat r-v8
#   micromamba run -n r make check-package BUILD=build/conda

CHECKS = lint check-format check-docs check-templates check-install check-warnings check-tidy \
  check-package

# Other tools, conda among them, set BUILD in the environment, so ours travels by another name.
BUILD = $(CURDIR)/build
export SKILLCAST_BUILD = $(abspath $(BUILD))

# R asks timedatectl for the zone if TZ is unset, which complains where there is no systemd.
TZ ?= UTC
export TZ

NEED = bash tools/install-needs.sh
WITH_BUILD = R_LIBS="$(BUILD)/library$${R_LIBS:+:$$R_LIBS}"
REAL_DATA = $(or $(SKILLCAST_DATA),$(realpath ../shared/data))
ONE_THREAD = OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1 \
  VECLIB_MAXIMUM_THREADS=1 R_DATATABLE_NUM_THREADS=1
# R then collects garbage far less often, and does not compile test code that runs once.
FOR_TESTS = R_NSIZE=6M R_VSIZE=512M R_ENABLE_JIT=0

.PHONY: demo install test bench docs vignettes format checks clean private-install list-checks \
  coverage check-sanitizers fuzz $(CHECKS)
.SILENT:
# The targets share a build directory and the package manager, and each uses every core.
.NOTPARALLEL:

demo: install
	Rscript tools/demo.R

install:
	$(NEED)
	bash tools/install-package.sh

# Tests and checks leave the user's own copy of the package alone.
private-install:
	$(NEED)
	bash tools/install-package.sh "$(BUILD)/library"

test: private-install
	$(NEED) Suggests
	$(WITH_BUILD) $(FOR_TESTS) Rscript tools/test.R "$(FILTER)"

bench: private-install
	$(NEED) Config/Needs/bench
	$(WITH_BUILD) $(ONE_THREAD) SKILLCAST_DATA="$(REAL_DATA)" QUICK="$(QUICK)" \
	  Rscript bench/run.R $(ONLY)

docs:
	$(NEED) Config/Needs/docs
	Rscript tools/document.R .

vignettes: private-install
	$(NEED) Suggests Config/Needs/templates pngquant
	$(WITH_BUILD) SKILLCAST_DATA="$(REAL_DATA)" Rscript tools/knit-templates.R vignettes $(ONLY)

format:
	$(NEED) clang-format
	bash tools/format-cpp.sh -i

checks: $(CHECKS)

list-checks:
	echo $(CHECKS)

lint: private-install
	$(NEED) Suggests Config/Needs/lint
	$(WITH_BUILD) Rscript tools/lint.R

check-format:
	$(NEED) clang-format
	bash tools/format-cpp.sh --dry-run --Werror

check-warnings:
	$(NEED)
	bash tools/check-warnings.sh

check-tidy:
	$(NEED) clang-tidy
	bash tools/check-tidy.sh

check-docs:
	$(NEED) Config/Needs/docs
	bash tools/check-docs.sh

check-templates: private-install
	$(NEED) Suggests Config/Needs/templates pandoc
	$(WITH_BUILD) SKILLCAST_DATA="$(REAL_DATA)" Rscript tools/knit-templates.R check $(ONLY)

check-package:
	$(NEED) Suggests pandoc qpdf
	bash tools/check-package.sh

check-install:
	$(NEED) Config/Needs/install git
	bash tools/check-install.sh

coverage:
	$(NEED) Suggests Config/Needs/coverage
	$(FOR_TESTS) bash tools/coverage.sh

check-sanitizers:
	$(NEED) Suggests
	bash tools/check-sanitizers.sh "$(FILTER)"

# A child that allocates without bound fails at 4 GB. Without R's handler, a crash is a plain exit.
fuzz: private-install
	ulimit -v 4000000; $(WITH_BUILD) $(FOR_TESTS) R_NO_SEGV_HANDLER=1 \
	  Rscript tools/fuzz-fits.R "$(ONLY)" "$(SAMPLE)" "$(SEED)" "$(BUILD)/fuzz.csv"

clean:
	rm -rf "$(BUILD)"
