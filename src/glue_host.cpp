#include "core/support/threads.h"
#include "glue_convert.h"

void skillcast::host::poll_interrupt() { Rcpp::checkUserInterrupt(); }

int skillcast::host::get_max_threads() {
  SEXP option = Rf_GetOption1(Rf_install("skillcast.threads"));
  return option == R_NilValue ? 2 : glue::Field(option, "skillcast.threads").read_integer(1);
}
