#pragma once

#include "task/variables.hpp"

namespace plansat {

enum class Grouping {
    /// As few variables as the greedy cover finds. An operator may then delete a value that the variable does
    /// not have, which has no effect, and a condition may exclude one value of many.
    Compact,
    /// Facts with such deletes or conditions get a variable of their own. Each condition then requires one
    /// value, and each delete either removes the current value or comes with an add on its variable.
    Plain,
};

/// Covers the basic facts with the task's mutex groups, largest first.
Variables find_variables(const Task& task, Grouping grouping = Grouping::Compact);

}  // namespace plansat
