#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "util/checked_growth.hpp"
#include "util/context.hpp"
#include "util/ids.hpp"

namespace plansat {

/// One list for each id, all in one array, so that walking them stays in the cache.
template <class I, class T>
class JaggedArray {
public:
    /// Groups values by id. `visit(emit)` calls `emit(id, value)` for each; it runs twice, to count and to
    /// fill. A list keeps the order in which its values were emitted.
    template <class Visit>
    static JaggedArray group_by(std::size_t rows, const Visit& visit) {
        JaggedArray result;
        std::vector<std::uint32_t>& starts = result.starts_;
        starts.assign(rows + 2, 0);
        visit([&](I row, const T&) { ++starts[row.index() + 2]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        check_allocation(starts.back() * sizeof(T));
        result.values_.resize(starts.back());
        visit([&](I row, const T& value) { result.values_[starts[row.index() + 1]++] = value; });
        starts.pop_back();
        return result;
    }

    I add(std::span<const T> row) {
        reserve_extra(values_, row.size());
        values_.append_range(row);
        return finish_row();
    }

    /// Adds to the row that the next `finish_row` ends.
    void push(const T& value) { push_checked(values_, value); }

    I finish_row() {
        check_limits();
        push_checked(starts_, static_cast<std::uint32_t>(values_.size()));
        return I(size() - 1);
    }

    void reserve(std::size_t rows, std::size_t values) {
        check_limits();
        starts_.reserve(rows + 1);
        values_.reserve(values);
    }

    std::span<const T> operator[](I row) const {
        assert(row.index() < size());
        return {values_.data() + starts_[row.index()], values_.data() + starts_[row.index() + 1]};
    }
    std::size_t size() const { return starts_.size() - 1; }
    bool empty() const { return size() == 0; }
    IdRange<I> get_ids() const { return IdRange<I>(size()); }
    /// The values of all rows.
    std::span<const T> get_values() const { return values_; }
    std::span<T> get_values() { return values_; }
    bool operator==(const JaggedArray&) const = default;

private:
    std::vector<std::uint32_t> starts_{0};
    std::vector<T> values_;
};

}  // namespace plansat
