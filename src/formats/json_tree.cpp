#include "formats/json_tree.hpp"

#include <cassert>

#include <nlohmann/json.hpp>

#include "util/context.hpp"
#include "util/source.hpp"

namespace plansat {
namespace {

/// The parser's input iterator. It publishes its position in `shared_position`.
struct TrackingIterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* current;
    const char** shared_position;

    reference operator*() const { return *current; }
    TrackingIterator& operator++() {
        check_limits(10);
        *shared_position = ++current;
        return *this;
    }
    bool operator==(const TrackingIterator& other) const { return current == other.current; }
};

class JsonTreeBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonTreeBuilder(const Source& source, DiagnosticReporter& reporter, std::pmr::memory_resource& arena)
        : source_(source), reporter_(reporter), allocator_(&arena), parser_position_(source.text.data()) {}

    JsonValue run() {
        const std::string& text = source_.text;
        // The parser would treat a NUL byte as the end of the input.
        if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
            reporter_.fail(make_position(nul),
                           "unexpected control byte 0x00; a JSON file is plain text, in UTF-8");
        }
        nlohmann::json::sax_parse(TrackingIterator{text.data(), &parser_position_},
                                  TrackingIterator{text.data() + text.size(), &parser_position_}, this);
        return pending_.front();
    }

    bool null() override { return add_scalar(Kind::Constant, "null"); }
    bool boolean(bool value) override { return add_scalar(Kind::Constant, value ? "true" : "false"); }
    bool number_integer(number_integer_t value) override {
        return add_scalar(Kind::Number, std::to_string(value));
    }
    bool number_unsigned(number_unsigned_t value) override {
        return add_scalar(Kind::Number, std::to_string(value));
    }
    bool number_float(number_float_t /*rounded*/, const string_t& text) override {
        return add_scalar(Kind::Number, text);
    }
    bool string(string_t& text) override { return add_scalar(Kind::String, text); }
    bool key(string_t& text) override { return add_scalar(Kind::String, text); }
    bool binary(binary_t& /*bytes*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open_container(Kind::Object); }
    bool start_array(std::size_t /*size*/) override { return open_container(Kind::Array); }
    bool end_object() override { return close_container(); }
    bool end_array() override { return close_container(); }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // Removes the library's prefix, which has its error number and position.
        std::string_view message = error.what();
        const std::size_t dash = message.find(" - ");
        message.remove_prefix(dash != std::string_view::npos ? dash + 3 : message.find("] ") + 2);
        reporter_.fail(make_position(take_token_start()),
                       std::string("this is not valid JSON: ").append(message.substr(0, max_message_length)));
    }

private:
    using Kind = JsonValue::Kind;
    /// The library quotes the invalid token, which may extend to the end of the file.
    static constexpr std::size_t max_message_length = 300;

    Position make_position(std::size_t offset) const {
        return {&source_, static_cast<std::uint32_t>(offset)};
    }

    std::uint32_t take_token_start() {
        const std::size_t start = source_.text.find_first_not_of(" \t\n,:", token_end_);
        const std::size_t last_end =
            std::exchange(token_end_, static_cast<std::size_t>(parser_position_ - source_.text.data()));
        return static_cast<std::uint32_t>(start != std::string::npos ? start : last_end);
    }

    template <class T>
    std::span<const T> copy_to_arena(std::span<const T> values) {
        check_allocation(values.size_bytes());
        T* const copy = allocator_.allocate_object<T>(values.size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            check_limits(sizeof(T));
            std::construct_at(copy + i, values[i]);
        }
        return {copy, values.size()};
    }

    bool add_scalar(Kind kind, std::string_view text) {
        const std::uint32_t offset = take_token_start();
        // A string without escapes needs no copy.
        const std::string_view source_text = std::string_view(source_.text).substr(offset + 1, text.size());
        pending_.push_back(
            {kind,
             offset,
             {source_text == text ? source_text.data() : copy_to_arena<char>(text).data(), text.size()}});
        return true;
    }

    bool open_container(Kind kind) {
        open_containers_.push_back(pending_.size());
        pending_.push_back({kind, take_token_start()});
        if (open_containers_.size() > max_nesting)
            reporter_.fail(make_position(pending_.back().offset),
                           "the values are past the nesting limit of 1,000");
        return true;
    }

    bool close_container() {
        assert(!open_containers_.empty());
        take_token_start();
        const std::size_t first_item = open_containers_.back() + 1;
        pending_[open_containers_.back()].items =
            copy_to_arena<JsonValue>(std::span(pending_).subspan(first_item));
        pending_.resize(first_item);
        open_containers_.pop_back();
        return true;
    }

    const Source& source_;
    DiagnosticReporter& reporter_;
    std::pmr::polymorphic_allocator<> allocator_;
    const char* parser_position_;
    std::size_t token_end_ = 0;
    std::vector<JsonValue> pending_;            ///< each open list or object, followed by its items so far
    std::vector<std::size_t> open_containers_;  ///< their indexes in `pending_`
};

}  // namespace

JsonValue parse_json(const Source& source, DiagnosticReporter& reporter,
                     std::pmr::monotonic_buffer_resource& arena) {
    return JsonTreeBuilder(source, reporter, arena).run();
}

}  // namespace plansat
