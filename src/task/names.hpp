#pragma once

#include <string>

#include "util/ids.hpp"
#include "util/jagged_array.hpp"

namespace plansat {

using WordId = Id<struct WordTag>;
using NameId = Id<struct NameTag>;

/// The names of facts and operators as lists of interned words, which are joined only for output.
struct Names {
    IdVector<WordId, std::string> words;
    JaggedArray<NameId, WordId> lists;
    /// PDDL facts print as `(on a b)`; those of a ground model print as they were written.
    bool facts_in_parentheses = true;

    /// Adds a name of one word, which may contain any text.
    NameId add(std::string text);
    /// The words, joined by spaces.
    std::string get_text(NameId name) const;
};

}  // namespace plansat
