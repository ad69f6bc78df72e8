#pragma once

#include <bit>
#include <cassert>
#include <span>
#include <vector>

#include "util/context.hpp"
#include "util/ids.hpp"

namespace plansat {

/// Rows of one width, in blocks: growing neither moves a row nor doubles the memory in use.
template <class I, class T>
class Arena {
public:
    explicit Arena(std::size_t width = 1)
        : width_(width),
          shift_(static_cast<unsigned>(std::bit_width(block_bytes / (width * sizeof(T) + 1)))) {}

    /// Appends a row of default values.
    I add() {
        if (size_ >> shift_ == blocks_.size()) {
            check_allocation((width_ << shift_) * sizeof(T));
            blocks_.emplace_back(width_ << shift_);
        }
        return I(size_++);
    }
    I add(const T& value) {
        const I id = add();
        (*this)[id] = value;
        return id;
    }

    /// Appends default rows until `id` exists.
    void grow_to(I id) {
        assert(id.is_valid());
        while (size_ <= id.index()) add();
    }

    std::span<T> get_row(I id) { return {blocks_[id.index() >> shift_].data() + get_offset(id), width_}; }
    std::span<const T> get_row(I id) const {
        return {blocks_[id.index() >> shift_].data() + get_offset(id), width_};
    }
    T& operator[](I id) { return blocks_[id.index() >> shift_][get_offset(id)]; }
    const T& operator[](I id) const { return blocks_[id.index() >> shift_][get_offset(id)]; }
    std::size_t size() const { return size_; }
    std::size_t get_byte_count() const { return size_ * width_ * sizeof(T); }

private:
    /// Small, so that the first block adds no measurable time to a tiny task.
    static constexpr std::size_t block_bytes = std::size_t{1} << 14U;

    std::size_t get_offset(I id) const {
        assert(id.index() < size_);
        return (id.index() & ((std::size_t{1} << shift_) - 1)) * width_;
    }

    std::size_t width_;
    unsigned shift_;
    std::size_t size_ = 0;
    std::vector<std::vector<T>> blocks_;
};

}  // namespace plansat
