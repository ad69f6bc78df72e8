/// The public interface of plansat; docs/library.md is its manual.
///
/// No function prints, exits, handles a signal or sets a limit of the process. Each may be called from any
/// thread, also concurrently on one `Problem`. Each reports failure as an `Error`, and throws only what a
/// callback throws.
#pragma once

#include "plansat/encode.hpp"
#include "plansat/error.hpp"
#include "plansat/explain.hpp"
#include "plansat/files.hpp"
#include "plansat/problem.hpp"
#include "plansat/result.hpp"
#include "plansat/solve.hpp"
#include "plansat/validate.hpp"
#include "plansat/version.hpp"
