#include "cli/json_text.hpp"

#include <nlohmann/json.hpp>

namespace plansat::cli {
namespace {

void append_json(const Json& json, const std::string& line_break, std::string& text) {
    if (json.is_binary()) {
        text.append(json.get_binary().begin(), json.get_binary().end());
    } else if (!json.is_structured() || json.empty()) {
        text += json.dump(-1, ' ', false, Json::error_handler_t::replace);
    } else {
        const std::string inner_break = line_break + "  ";
        text += json.is_object() ? '{' : '[';
        for (auto item = json.begin(); item != json.end(); ++item) {
            text.append(item == json.begin() ? "" : ",").append(inner_break);
            if (json.is_object()) text.append(format_json(item.key())).append(": ");
            append_json(*item, inner_break, text);
        }
        text.append(line_break) += json.is_object() ? '}' : ']';
    }
}

}  // namespace

Json make_exact_number(const std::string& digits) { return Json::binary({digits.begin(), digits.end()}); }

std::string format_json(const Json& json, std::size_t depth) {
    std::string text;
    append_json(json, '\n' + std::string(2 * depth, ' '), text);
    return text;
}

}  // namespace plansat::cli
