library(testthat)
library(skillcast)

# CRAN allows two cores.
data.table::setDTthreads(2)
test_check("skillcast")
