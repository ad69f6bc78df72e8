#include "analysis/swap_checker.hpp"

#include <algorithm>
#include <cassert>
#include <set>

#include "util/context.hpp"

namespace plansat {
namespace {

/// Encoding, sorting and hashing one literal, with its share of the cache misses.
constexpr Work work_per_encoded_literal = 20;

template <class I>
I get_image(const IdVector<I, I>& images, I id) {
    return images[id].is_valid() ? images[id] : id;
}

/// Records that `a` and `b` are swapped. Returns false if one of them already has another image.
template <class I>
bool record_swap(I a, I b, IdVector<I, I>& images, std::vector<std::pair<I, I>>& pairs) {
    if (images[a].is_valid() || images[b].is_valid()) return images[a] == b;
    images[a] = b;
    images[b] = a;
    pairs.emplace_back(std::min(a, b), std::max(a, b));
    return true;
}

/// Clears `images`, removes the fixed points from `pairs`, and sorts it.
template <class I>
void finish_pairs(IdVector<I, I>& images, std::vector<std::pair<I, I>>& pairs) {
    for (const auto& [a, b] : pairs) images[a] = images[b] = I();
    std::erase_if(pairs, [](std::pair<I, I> pair) { return pair.first == pair.second; });
    std::ranges::sort(pairs);
}

template <class I, class Item>
JaggedArray<WordId, I> index_by_argument(const IdVector<I, Item>& items, const Names& names) {
    return JaggedArray<WordId, I>::group_by(names.words.size(), [&](const auto& emit) {
        for (const I id : items.get_ids()) {
            for (const WordId word : names.lists[items[id].name].subspan(1)) emit(word, id);
        }
    });
}

}  // namespace

SwapChecker::SwapChecker(const Task& task)
    : task_(task),
      is_goal_(task.get_literal_count()),
      facts_by_argument_(index_by_argument(task.facts, *task.names)),
      operators_by_argument_(index_by_argument(task.operators, *task.names)),
      fact_images_(task.facts.size()),
      operator_images_(task.operators.size()) {
    for (const Literal literal : task.goal) is_goal_[literal] = 1;
    index_users();
    for (const FactId fact : task.facts.get_ids()) {
        check_limits();
        fact_by_key_.emplace(compute_key(fact), fact);
        if (task.facts[fact].kind == FactKind::Auxiliary) auxiliary_facts_.push_back(fact);
    }
    operator_by_key_.reserve(task.operators.size());
    for (const OpId op : task.operators.get_ids()) {
        encode(op, code_);
        operator_by_key_.emplace(compute_key(op, code_), op);
    }
    for (const AxiomId axiom : task.axioms.get_ids()) {
        encode(axiom, code_);
        axiom_by_key_.emplace(boost::hash_value(code_), axiom);
    }
}

void SwapChecker::index_users() {
    operators_using_ = JaggedArray<FactId, OpId>::group_by(task_.facts.size(), [&](const auto& emit) {
        for (const OpId op : task_.operators.get_ids()) {
            for (const Literal literal : task_.preconditions[op]) emit(literal.get_fact(), op);
            for (const Literal literal : task_.effects[op]) emit(literal.get_fact(), op);
            for (const EffectId effect : task_.get_conditional_effects(op)) {
                emit(task_.conditional_effects[effect].result.get_fact(), op);
                for (const Literal literal : task_.effect_conditions[effect]) emit(literal.get_fact(), op);
            }
        }
    });
    axioms_using_ = JaggedArray<FactId, AxiomId>::group_by(task_.facts.size(), [&](const auto& emit) {
        for (const AxiomId axiom : task_.axioms.get_ids()) {
            emit(task_.axioms[axiom].head, axiom);
            for (const Literal literal : task_.axiom_bodies[axiom]) emit(literal.get_fact(), axiom);
        }
    });
}

std::size_t SwapChecker::hash_swapped_name(NameId name) const {
    std::size_t hash = 0;
    for (const WordId word : task_.names->lists[name]) {
        boost::hash_combine(hash, word == a_ ? b_ : word == b_ ? a_ : word);
    }
    return hash;
}

void SwapChecker::append_literals(std::span<const Literal> literals, Code& code) {
    check_limits(work_per_encoded_literal * static_cast<Work>(literals.size() + 1));
    work_ += work_per_encoded_literal * static_cast<Work>(literals.size() + 1);
    code.push_back(literals.size());
    for (const Literal literal : literals) {
        const FactId fact = is_mapping_ ? get_image(fact_images_, literal.get_fact()) : literal.get_fact();
        code.push_back(Literal(fact, literal.is_positive()).index());
    }
    if (is_mapping_) std::sort(code.end() - static_cast<std::ptrdiff_t>(literals.size()), code.end());
}

void SwapChecker::append_sorted(std::vector<Code>& parts, Code& code) {
    std::ranges::sort(parts);
    for (const Code& part : parts) code.append_range(part);
}

void SwapChecker::encode(OpId op, Code& code) {
    const Cost cost = task_.operators[op].cost;
    code.assign({static_cast<std::uint64_t>(cost), static_cast<std::uint64_t>(cost >> 64)});
    append_literals(task_.preconditions[op], code);
    append_literals(task_.effects[op], code);
    std::vector<Code> effects;
    for (const EffectId effect : task_.get_conditional_effects(op)) {
        append_literals({&task_.conditional_effects[effect].result, 1}, effects.emplace_back());
        append_literals(task_.effect_conditions[effect], effects.back());
    }
    append_sorted(effects, code);
}

void SwapChecker::encode(AxiomId axiom, Code& code) {
    const Literal head = make_positive(task_.axioms[axiom].head);
    code.clear();
    append_literals({&head, 1}, code);
    append_literals(task_.axiom_bodies[axiom], code);
}

/// The name of an auxiliary fact is arbitrary, so its key is computed from its axioms.
std::size_t SwapChecker::compute_key(FactId fact) {
    if (task_.facts[fact].kind != FactKind::Auxiliary) return hash_swapped_name(task_.facts[fact].name);
    std::vector<Code> bodies;
    for (const AxiomId axiom : axioms_using_[fact]) {
        if (task_.axioms[axiom].head == fact)
            append_literals(task_.axiom_bodies[axiom], bodies.emplace_back());
    }
    code_.clear();
    append_sorted(bodies, code_);
    return boost::hash_value(code_);
}

std::size_t SwapChecker::compute_key(OpId op, const Code& code) const {
    std::size_t hash = hash_swapped_name(task_.operators[op].name);
    boost::hash_range(hash, code.begin(), code.end());
    return hash;
}

/// Whether the code of `id`, without the swap, equals `code_`.
template <class I>
bool SwapChecker::matches_unmapped(I id) {
    is_mapping_ = false;
    encode(id, unmapped_code_);
    is_mapping_ = true;
    return code_ == unmapped_code_;
}

bool SwapChecker::map_fact(FactId fact, Swap& swap) {
    work_ += work_per_encoded_literal;
    const auto entry = fact_by_key_.find(compute_key(fact));
    if (entry == fact_by_key_.end()) return false;
    const FactId image = entry->second;
    return task_.facts[fact].kind == task_.facts[image].kind &&
           task_.initial.holds(fact) == task_.initial.holds(image) &&
           is_goal_[make_positive(fact)] == is_goal_[make_positive(image)] &&
           is_goal_[make_negative(fact)] == is_goal_[make_negative(image)] &&
           record_swap(fact, image, fact_images_, swap.facts);
}

bool SwapChecker::map_facts(Swap& swap) {
    const auto map_all = [&](std::span<const FactId> facts) {
        return std::ranges::all_of(facts, [&](FactId fact) { return map_fact(fact, swap); });
    };
    // An auxiliary fact depends only on earlier ones, whose images are then known.
    return map_all(facts_by_argument_[a_]) && map_all(facts_by_argument_[b_]) && map_all(auxiliary_facts_);
}

bool SwapChecker::map_operator(OpId op, Swap& swap) {
    ++work_;
    if (operator_images_[op].is_valid()) return true;
    encode(op, code_);
    const auto entry = operator_by_key_.find(compute_key(op, code_));
    return entry != operator_by_key_.end() && matches_unmapped(entry->second) &&
           record_swap(op, entry->second, operator_images_, swap.operators);
}

bool SwapChecker::map_operators(Swap& swap) {
    const auto map_all = [&](std::span<const OpId> ops) {
        return std::ranges::all_of(ops, [&](OpId op) { return map_operator(op, swap); });
    };
    return map_all(operators_by_argument_[a_]) && map_all(operators_by_argument_[b_]) &&
           std::ranges::all_of(swap.facts, [&](std::pair<FactId, FactId> pair) {
               return map_all(operators_using_[pair.first]) && map_all(operators_using_[pair.second]);
           });
}

bool SwapChecker::preserves_axioms(const Swap& swap) {
    const auto has_image = [&](AxiomId axiom) {
        encode(axiom, code_);
        const auto entry = axiom_by_key_.find(boost::hash_value(code_));
        return entry != axiom_by_key_.end() && matches_unmapped(entry->second);
    };
    const auto have_images = [&](FactId fact) { return std::ranges::all_of(axioms_using_[fact], has_image); };
    return std::ranges::all_of(swap.facts, [&](std::pair<FactId, FactId> pair) {
        return pair.first == pair.second || (have_images(pair.first) && have_images(pair.second));
    });
}

bool SwapChecker::preserves_operator_groups() const {
    std::set<std::set<OpId>> groups;
    std::set<std::set<OpId>> images;
    for (const GroupId group : task_.operator_groups.get_ids()) {
        std::set<OpId> image;
        for (const OpId op : task_.operator_groups[group]) image.insert(get_image(operator_images_, op));
        images.insert(std::move(image));
        groups.emplace(std::from_range, task_.operator_groups[group]);
    }
    return groups == images;
}

std::optional<Swap> SwapChecker::check_swap(WordId a, WordId b) {
    assert(a != b);
    a_ = a;
    b_ = b;
    is_mapping_ = true;
    Swap swap;
    const bool is_symmetry =
        map_facts(swap) && map_operators(swap) && preserves_axioms(swap) && preserves_operator_groups();
    finish_pairs(fact_images_, swap.facts);
    finish_pairs(operator_images_, swap.operators);
    return is_symmetry ? std::optional(std::move(swap)) : std::nullopt;
}

}  // namespace plansat
