// Replacement expressions. An argument is a capture, another expression, or a
// C++ value. No flag or attribute of a matched op is carried over unless it is
// named here; for discardable attributes see `Draft::inheritAttributes`.
#pragma once

#include "dagmatch/replace/op_draft.hpp"
#include "dagmatch/syntax/op_class.hpp"

namespace dagmatch {
namespace detail {

template <class Op>
concept InfersTypes =
    requires(mlir::Operation *op, llvm::SmallVectorImpl<mlir::Type> &types) {
      Op::inferReturnTypes(op->getContext(), std::nullopt, op->getOperands(),
                           op->getRawDictionaryAttrs(),
                           op->getPropertiesStorage(), op->getRegions(), types);
    } && std::is_base_of_v<mlir::OpTrait::ZeroRegions<Op>, Op>;

template <class Op>
struct BuildClassHead {
  using Read = NewOp;
  static constexpr NodeInfo info = [] {
    NodeInfo info = describeClass<Op>(Kind::BuildOp, "b_Op");
    if (InfersTypes<Op> || info.maxResults == 0)
      info.flags |= HasResultTypes;
    return keyed(info);
  }();

  static bool infer(mlir::Operation *op,
                    llvm::SmallVectorImpl<mlir::Type> &types) {
    if constexpr (InfersTypes<Op>)
      return mlir::succeeded(Op::inferReturnTypes(
          op->getContext(), std::nullopt, op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), types));
    return true;
  }
  static constexpr OpDraft::Inference inference =
      InfersTypes<Op> ? infer : nullptr;
};

template <Name OpName>
struct BuildNamedHead {
  using Read = NewOp;
  static constexpr NodeInfo info = keyed({.kind = Kind::BuildOp,
                                          .sort = Sort::Op,
                                          .inner = Sort::Value,
                                          .label = "b_Op",
                                          .text = OpName.text,
                                          .flags = ByName});
  static constexpr OpDraft::Inference inference = nullptr;
};

/// A part of a `b_Op` has `addTo(op, evaluate, arguments...)`.
template <Name Label, Name Text = "", unsigned Flags = 0,
          Sort Inner = Sort::Any>
struct PartHead {
  using Read = Absorber;
  static constexpr NodeInfo info = keyed({.kind = Kind::BuildPart,
                                          .sort = Sort::Clause,
                                          .inner = Inner,
                                          .label = Label.text,
                                          .text = Text.text,
                                          .flags = Flags});
};

struct TypePart : PartHead<"b_Type", "", HasResultTypes> {
  static void addTo(OpDraft &op, const auto &evaluate, const auto &...types) {
    op.typed = true;
    (appendTypes(op.draft, op.state.types, evaluate.asValues(types)), ...);
  }
};

template <Name Attribute>
struct AttrPart : PartHead<"b_Attr", Attribute, NamesAttribute> {
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    const auto given = evaluate(value);
    if (op.draft.declined())
      return;
    op.setAttribute(Attribute.text, given);
    op.checkAttributes();
  }
};

/// Takes back the attribute just set, and makes it a property.
template <Name Attribute>
struct PropertyPart : PartHead<"b_Property", Attribute, NamesAttribute> {
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    AttrPart<Attribute>::addTo(op, evaluate, value);
    mlir::OperationState &state = op.state;
    if (state.name.isRegistered() || !state.attributes.get(Attribute.text))
      return;
    mlir::NamedAttrList properties(
        llvm::cast_if_present<mlir::DictionaryAttr>(state.propertiesAttr));
    properties.set(Attribute.text, state.attributes.erase(Attribute.text));
    state.propertiesAttr = properties.getDictionary(state.getContext());
  }
};

struct ValuesBuildHead
    : PlainHead<Kind::BuildValues, "b_Values", Sort::Values, Sort::Value> {
  using Read = llvm::SmallVector<mlir::Value>;
  static constexpr bool takesValues = true;
  static Read evaluate(Draft &, const auto &...given) {
    Read values;
    (appendValues(values, given), ...);
    return values;
  }
};

template <class T>
struct Undeclined {
  using Type = T;
};
template <class T>
struct Undeclined<Declinable<T>> {
  using Type = T;
};

/// What is known of a call to `Function`, even if it is ill-formed.
template <Name Label, Name Description, class Function, class... Parameters>
struct FunctionHead {
  static constexpr bool callable =
      std::is_invocable_v<const Function &, Parameters...>;
  using Returned = std::decay_t<typename std::conditional_t<
      callable, std::invoke_result<const Function &, Parameters...>,
      std::type_identity<mlir::Value>>::type>;
  using Read = typename Undeclined<Returned>::Type;
  static constexpr bool declines = !std::is_same_v<Read, Returned>;
  static constexpr NodeInfo info = keyed(
      {.kind = Kind::Function,
       .sort = sortOfResult<
           std::conditional_t<std::is_void_v<Read>, mlir::ValueRange, Read>>,
       .label = Label.text,
       .text = Description.text,
       .flags = Opaque | (callable ? 0U : Uncallable) |
                (declines ? MayDecline : 0U)});
  [[no_unique_address]] Function function;
};

template <class Function, class... Arguments>
struct ComputeHead : FunctionHead<"b_Compute", "", Function,
                                  const Read<Argument<Arguments>> &...> {
  typename ComputeHead::Read evaluate([[maybe_unused]] Draft &draft,
                                      const auto &...arguments) const {
    auto returned = this->function(arguments...);
    if constexpr (ComputeHead::declines) {
      if (returned)
        return std::move(*returned);
      draft.decline(returned.declined().reason());
      return {};
    } else {
      return returned;
    }
  }
};

template <Name Description, class Function, class... Arguments>
struct CallHead : FunctionHead<"b_Call", Description, Function,
                               mlir::ImplicitLocOpBuilder &,
                               const Read<Argument<Arguments>> &...> {
  typename CallHead::Read evaluate(Draft &draft,
                                   const auto &...arguments) const {
    static_assert(!CallHead::declines,
                  "dagmatch: a function that has a builder cannot decline; "
                  "decide in a guard or in b_Compute");
    return this->function(draft.builder, arguments...);
  }
};

/// Only a whole replacement, which the rule itself runs.
template <class Function, class... Arguments>
struct RewriteHead
    : FunctionHead<"b_Rewrite", "", Function, mlir::PatternRewriter &,
                   const Read<Argument<Arguments>> &...> {
  static constexpr bool takesRewriter = true;
};

} // namespace detail

/// Builds an op from operands and parts (`b_Attr`, `b_Type`, `b_Region`). With
/// no `b_Type`, its class infers its result types; failing that, as the whole
/// replacement it has the root's.
template <OpClass Op, class... Arguments>
constexpr detail::Build<detail::BuildClassHead<Op>, Arguments...>
b_Op(Arguments... arguments) {
  return {detail::BuildClassHead<Op>(), detail::asArgument(arguments)...};
}

template <Name OpName, class... Arguments>
constexpr detail::Build<detail::BuildNamedHead<OpName>, Arguments...>
b_Op(Arguments... arguments) {
  return {detail::BuildNamedHead<OpName>(), detail::asArgument(arguments)...};
}

/// Part: the result types. Each argument is types, or values to take them from.
template <class... Arguments>
constexpr detail::Build<detail::TypePart, Arguments...>
b_Type(Arguments... arguments) {
  return {detail::TypePart(), detail::asArgument(arguments)...};
}

/// Part: an attribute, from an attribute, constant, type, bool, string, or an
/// integer or enum: as i64, unless the op's ODS asks for another integer type.
/// Null and an empty `maybe` leave it out.
template <Name Attribute, class Value>
constexpr detail::Build<detail::AttrPart<Attribute>, Value>
b_Attr(Value value) {
  return {detail::AttrPart<Attribute>(), detail::asArgument(value)};
}

/// Part: as `b_Attr`, but an unregistered op holds it in `<{...}>`.
template <Name Attribute, class Value>
constexpr detail::Build<detail::PropertyPart<Attribute>, Value>
b_Property(Value value) {
  return {detail::PropertyPart<Attribute>(), detail::asArgument(value)};
}

/// Several values, or none: `b_Values()` erases a root that has no results.
template <class... Arguments>
constexpr detail::Build<detail::ValuesBuildHead, Arguments...>
b_Values(Arguments... arguments) {
  return {detail::ValuesBuildHead(), detail::asArgument(arguments)...};
}

/// What `function(arguments...)` returns: a type, an attribute, or any
/// default-constructible data. It may return a `Declinable`.
template <class Function, class... Arguments>
constexpr detail::Build<detail::ComputeHead<Function, Arguments...>,
                        Arguments...>
b_Compute(Function function, Arguments... arguments) {
  return {detail::ComputeHead<Function, Arguments...>{{function}},
          detail::asArgument(arguments)...};
}

/// The values that `function(builder, arguments...)` builds and returns. The
/// builder is an `mlir::ImplicitLocOpBuilder &` whose ops have no parent yet.
/// `Description` stands for the function where the rule is printed.
template <Name Description = "", class Function, class... Arguments>
constexpr detail::Build<detail::CallHead<Description, Function, Arguments...>,
                        Arguments...>
b_Call(Function function, Arguments... arguments) {
  return {detail::CallHead<Description, Function, Arguments...>{{function}},
          detail::asArgument(arguments)...};
}

/// A whole replacement in C++: `function(rewriter, arguments...)` must replace,
/// erase or change the root. The `mlir::PatternRewriter &` inserts before it.
template <class Function, class... Arguments>
constexpr detail::Build<detail::RewriteHead<Function, Arguments...>,
                        Arguments...>
b_Rewrite(Function function, Arguments... arguments) {
  return {detail::RewriteHead<Function, Arguments...>{{function}},
          detail::asArgument(arguments)...};
}

} // namespace dagmatch
