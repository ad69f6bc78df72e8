#pragma once

#include <functional>
#include <memory>

#include "task/engine.hpp"

namespace plansat {

/// Constructs a search in its first slice, so that an engine that never runs has no set-up cost.
class DeferredSearch final : public Engine {
public:
    /// Adds the set-up work to its argument.
    using Factory = std::function<std::unique_ptr<Engine>(Work&)>;

    explicit DeferredSearch(Factory make_search) : make_search_(std::move(make_search)) {}

    SearchStatus run(Work slice) override {
        Work setup_work = 0;
        if (!search_) search_ = make_search_(setup_work);
        add_work(setup_work);
        const Work previous_work = search_->get_work();
        const SearchStatus status = search_->run(slice - setup_work);
        add_work(search_->get_work() - previous_work);
        return status == SearchStatus::Solved ? set_solution(search_->get_plan(), search_->get_proven())
                                              : status;
    }

    std::optional<SearchCounts> get_counts() const override {
        return search_ ? search_->get_counts() : SearchCounts();
    }

private:
    Factory make_search_;
    std::unique_ptr<Engine> search_;
};

}  // namespace plansat
