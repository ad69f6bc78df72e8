#pragma once

#include <concepts>
#include <memory>

#include "encodings/registry.hpp"
#include "encodings/step.hpp"

namespace plansat {

/// An encoding defines which operators may share a step. `Formula` records its clauses once, as templates,
/// and instantiates them for each time.
///
/// A clause of the families Goal, Precondition, Frame and Axiom starts with the negation of the literal that
/// it supports. In a frame axiom, that literal in the previous state comes second. Goal-directed branching
/// requires this order.
class Encoding {
public:
    Encoding() = default;
    Encoding(const Encoding&) = delete;
    Encoding& operator=(const Encoding&) = delete;
    virtual ~Encoding() = default;

    virtual void add_state(StateVariables /*current*/, ClauseSink& /*sink*/) const {}
    virtual void add_step(const Step& step, ClauseSink& sink) const = 0;
    /// The execution order of a step's operators; empty if every order is valid.
    virtual std::span<const OpId> get_order() const { return {}; }

    // An encoding whose definition sets `has_layers` overrides these three. The clauses hold for `time` only,
    // and have no auxiliary variables.
    virtual void add_state_layer(int /*time*/, StateVariables /*current*/, ClauseSink& /*sink*/) {}
    virtual void add_step_layer(int /*time*/, ActionVariables /*actions*/, ClauseSink& /*sink*/) {}
    /// The first step whose clauses all later steps repeat, or `horizon` if that is less.
    virtual int find_first_repeating_step(int /*horizon*/) { return 0; }
};

/// The value of `EncodingDefinition::make` for the class `ConcreteEncoding`.
template <std::derived_from<Encoding> ConcreteEncoding>
std::unique_ptr<Encoding> make_encoding(const Task& task, const EncodingParameters& parameters) {
    return std::make_unique<ConcreteEncoding>(task, parameters);
}

}  // namespace plansat
