#include "search/state_registry.hpp"

#include <cassert>

#include <boost/container_hash/hash.hpp>

#include "util/context.hpp"
#include "util/hash.hpp"

namespace plansat {

struct StateRegistry::Storage {
    /// Hashes and compares ids by their states. The invalid id stands for `candidate`.
    struct ByState {
        PackedState get_words(StateId id) const {
            return id.is_valid() ? storage->states.get_row(id) : storage->candidate;
        }
        std::size_t operator()(StateId id) const {
            // Rehashing millions of states takes seconds, and the set tolerates an exception from its hash
            // function.
            if (storage->is_rehashing) check_limits();
            const std::span<const std::byte> bytes = std::as_bytes(get_words(id));
            return boost::hash_range(bytes.data(), bytes.data() + bytes.size());
        }
        bool operator()(StateId a, StateId b) const { return std::ranges::equal(get_words(a), get_words(b)); }

        const Storage* storage;
    };

    explicit Storage(std::size_t word_count) : states(word_count), ids(0, ByState{this}, ByState{this}) {}

    std::size_t count_index_bytes() const { return ids.bucket_count() * (sizeof(StateId) + 1); }

    Arena<StateId, StatePacker::Word> states;
    PackedState candidate;
    bool is_rehashing = false;
    HashSet<StateId, ByState, ByState> ids;
};

StateRegistry::StateRegistry(std::size_t word_count) : storage_(std::make_unique<Storage>(word_count)) {}
StateRegistry::StateRegistry(StateRegistry&&) noexcept = default;
StateRegistry& StateRegistry::operator=(StateRegistry&&) noexcept = default;
StateRegistry::~StateRegistry() = default;

StateInsertion StateRegistry::insert(PackedState state) {
    Storage& storage = *storage_;
    storage.candidate = state;
    if (const auto stored = storage.ids.find(StateId()); stored != storage.ids.end()) return {.id = *stored};

    storage.is_rehashing = storage.ids.size() >= storage.ids.max_load();
    if (storage.is_rehashing) check_allocation(2 * storage.count_index_bytes());
    const StateId id = storage.states.add();
    assert(id.is_valid() && state.size() == storage.states.get_row(id).size());
    std::ranges::copy(state, storage.states.get_row(id).begin());
    storage.ids.insert(id);
    storage.is_rehashing = false;
    return {.id = id, .is_new = true};
}

StateRegistry::PackedState StateRegistry::get_state(StateId id) const { return storage_->states.get_row(id); }

std::size_t StateRegistry::get_byte_count() const {
    return storage_->states.get_byte_count() + storage_->count_index_bytes();
}

}  // namespace plansat
