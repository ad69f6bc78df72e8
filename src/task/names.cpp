#include "task/names.hpp"

namespace plansat {

NameId Names::add(std::string text) {
    lists.push(words.add(std::move(text)));
    return lists.finish_row();
}

std::string Names::get_text(NameId name) const {
    std::string result;
    for (const WordId word : lists[name]) {
        if (!result.empty()) result += ' ';
        result += words[word];
    }
    return result;
}

}  // namespace plansat
