// Replacement expressions. An argument is a capture, another expression, or a
// C++ value. No flag or attribute of a matched op is carried over unless it is
// named here; for discardable attributes see `isInherited`.
#pragma once

#include "dagmatch/detail/replace/applied.hpp"
#include "dagmatch/detail/replace/attribute_forms.hpp"
#include "dagmatch/detail/replace/by_meaning.hpp"
#include "dagmatch/detail/replace/lent_builder.hpp"

namespace dagmatch {
namespace detail {

template <class Op>
struct BuildClassHead {
  using Read = NewOp;
  using Class = Op;
  static constexpr NodeInfo info = [] {
    NodeInfo info = describeClass<Op>(Kind::BuildOp, "b_Op");
    if (InfersTypes<Op> || info.maxResults == 0)
      info.flags |= HasResultTypes;
    info.detail = keyOf(requiredAttributeOf<Op>());
    info.functions = &classFunctions<Op>;
    return keyed(info);
  }();
};

template <Name OpName>
struct BuildNamedHead {
  using Read = NewOp;
  using Class = void;
  static constexpr NodeInfo info = keyed({.kind = Kind::BuildOp,
                                          .sort = Sort::Op,
                                          .inner = Sort::Value,
                                          .label = "b_Op",
                                          .text = OpName.text,
                                          .flags = ByName});
};

/// A part of a `b_Op` has `addTo<Class>(op, evaluate, arguments...)`, where
/// `Class` is the op's, or `void`.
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
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &...types) {
    op.hasResultTypes = true;
    (appendTypes(op.draft, op.types, evaluate.asTypes(types)), ...);
  }
};

template <class T>
inline constexpr bool isIntegerList =
    !std::is_convertible_v<T, std::int64_t> &&
    std::is_convertible_v<const T &, llvm::ArrayRef<std::int64_t>>;

/// What `setAttribute` takes.
template <class T>
inline constexpr bool givesAttribute =
    std::is_convertible_v<T, mlir::Attribute> || std::is_same_v<T, Constant> ||
    std::is_same_v<T, Folded> || std::is_integral_v<T> || std::is_enum_v<T> ||
    isIntegerList<T> || std::is_convertible_v<T, mlir::Type> ||
    std::is_convertible_v<const T &, llvm::Twine>;
template <class T>
inline constexpr bool givesAttribute<std::optional<T>> = givesAttribute<T>;

/// Null and an empty optional leave the attribute out.
template <class Class, bool IsCaptured, class T>
void setAttribute(OpDraft &op, llvm::StringRef name, const T &given) {
  mlir::MLIRContext *context = op.draft.context();
  if constexpr (std::is_convertible_v<T, mlir::Attribute>) {
    (IsCaptured ? setCaptured : setInSomeForm)(op, name, given);
  } else if constexpr (std::is_same_v<T, Constant>) {
    setCaptured(op, name, given.attribute());
  } else if constexpr (std::is_same_v<T, Folded>) {
    setFolded(op, name, given);
  } else if constexpr (requires { given.has_value(); }) {
    if (given)
      setAttribute<Class, IsCaptured>(op, name, *given);
  } else if constexpr (std::is_same_v<T, bool>) {
    op.setTruth(name, given);
  } else if constexpr (std::is_integral_v<T>) {
    op.setInteger(name, static_cast<std::int64_t>(given));
  } else if constexpr (std::is_enum_v<T>) {
    // A discardable attribute stays an integer, whatever else the op holds.
    if (const mlir::Attribute own =
            isDiscardableName(name) ? nullptr
                                    : enumAttributeOf<Class>(context, given))
      op.setAttribute(name, own);
    else
      op.setInteger(name, static_cast<std::int64_t>(given));
  } else if constexpr (std::is_convertible_v<T, mlir::Type>) {
    setAttribute<Class, IsCaptured>(
        op, name, given ? mlir::TypeAttr::get(given) : nullptr);
  } else if constexpr (isIntegerList<T>) {
    setList(op, name, Folded::ofList(given));
  } else {
    op.setAttribute(name, mlir::StringAttr::get(context, given));
  }
}

template <class Value>
inline constexpr unsigned attributeFlags =
    NamesAttribute |
    (givesAttribute<Read<Argument<Value>>> ? 0U : unsigned{Uncallable});

template <Name Attribute, class Value>
struct AttrPart : PartHead<"b_Attr", Attribute, attributeFlags<Value>> {
  template <class Class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    const auto given = evaluate(value);
    if (!op.draft.declined())
      setAttribute<Class, isRead(Argument<Value>::syntax)>(op, Attribute.text,
                                                           given);
  }
};

/// Takes back the attribute just set, and makes it a property.
template <Name Attribute, class Value>
struct PropertyPart : PartHead<"b_Property", Attribute, attributeFlags<Value>> {
  template <class Class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    AttrPart<Attribute, Value>::template addTo<Class>(op, evaluate, value);
    op.moveToProperties(Attribute.text);
  }
};

template <auto Setter>
struct SetterPart : PartHead<"b_Property"> {
  template <class Class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    const auto given = evaluate(value);
    op.editProperties([&](void *storage) {
      (static_cast<typename Class::Properties *>(storage)->*Setter)(given);
    });
  }
};

/// The evaluator knows it by its flag. With its last statement in its type, and
/// not just the `Result` of that, a chain's type would double at each link.
template <class Result>
struct LetHead {
  using Read = Result;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = sortOfResult<Read>,
                                          .label = "b_Let",
                                          .flags = DefinesName});
};

template <Name Label, class Result>
struct SequenceHead {
  using Read = Result;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = sortOfResult<Read>,
                                          .label = Label.text,
                                          .detail = keyOf("sequence")});
};

template <class Statement>
using ResultOfStatement =
    std::conditional_t<Argument<Statement>::syntax.kind == Kind::Fold,
                       mlir::Value, Read<Argument<Statement>>>;

template <class... Statements>
using LastResult = ResultOfStatement<
    std::tuple_element_t<sizeof...(Statements) - 1, std::tuple<Statements...>>>;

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

/// MLIR's ranges have no empty state, which a declined call must give.
template <>
struct Undeclined<mlir::ResultRange> {
  using Type = mlir::ValueRange;
};
template <>
struct Undeclined<mlir::OperandRange> {
  using Type = mlir::ValueRange;
};

/// Stands for `void`: such a call can be a step of `b_Let`, and no operand.
struct NoResult {};

/// What is known of a call to `Function`, even if it is ill-formed.
template <Name Label, Name Description, class Function, class... Parameters>
struct FunctionHead {
  static constexpr bool callable =
      std::is_invocable_v<const Function &, Parameters...>;
  using Returned = std::decay_t<typename std::conditional_t<
      callable, std::invoke_result<const Function &, Parameters...>,
      std::type_identity<mlir::Value>>::type>;
  using Read = std::conditional_t<std::is_void_v<Returned>, NoResult,
                                  typename Undeclined<Returned>::Type>;
  static constexpr bool declines = std::is_same_v<Declinable<Read>, Returned>;
  static constexpr NodeInfo info = keyed(
      {.kind = Kind::Function,
       .sort = keyOf(Label.text) == keyOf("b_Rewrite") ? Sort::Values
                                                       : sortOfResult<Read>,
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

template <class Function, class... Parameters>
concept WantsRewriter =
    !std::invocable<const Function &, mlir::ImplicitLocOpBuilder &,
                    Parameters...> &&
    std::invocable<const Function &, mlir::PatternRewriter &, mlir::Location,
                   Parameters...>;

template <Name Description, class Function, class... Parameters>
using CallBase = std::conditional_t<
    WantsRewriter<Function, Parameters...>,
    FunctionHead<"b_Call", Description, Function, mlir::PatternRewriter &,
                 mlir::Location, Parameters...>,
    FunctionHead<"b_Call", Description, Function, mlir::ImplicitLocOpBuilder &,
                 Parameters...>>;

template <Name Description, class Function, class... Arguments>
struct CallHead
    : CallBase<Description, Function, const Read<Argument<Arguments>> &...> {
  typename CallHead::Read evaluate(Draft &draft,
                                   const auto &...arguments) const {
    static_assert(!CallHead::declines,
                  "dagmatch: a function that has a builder cannot decline; "
                  "decide in a guard or in b_Compute");
    const auto call = [&] {
      if constexpr (WantsRewriter<Function, decltype(arguments)...>)
        return this->function(*LentRewriter(draft), draft.location(),
                              arguments...);
      else
        return this->function(*LentBuilder(draft), arguments...);
    };
    if constexpr (std::is_void_v<typename CallHead::Returned>) {
      call();
      return {};
    } else {
      return call();
    }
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
/// replacement it has the root's, as a branch has the root's successors.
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

/// Part: an attribute or a native property, from an attribute, constant, fold,
/// type, bool, string, integer, enum or list. Numbers take the form that the op
/// declares. Null and an empty `maybe` leave it out.
template <Name Attribute, class Value>
constexpr detail::Build<detail::AttrPart<Attribute, Value>, Value>
b_Attr(Value value) {
  return {detail::AttrPart<Attribute, Value>(), detail::asArgument(value)};
}

/// Part: as `b_Attr`, but an unregistered op holds it in `<{...}>`.
template <Name Attribute, class Value>
constexpr detail::Build<detail::PropertyPart<Attribute, Value>, Value>
b_Property(Value value) {
  return {detail::PropertyPart<Attribute, Value>(), detail::asArgument(value)};
}

/// Part: a native property from its C++ value, through a setter of the op's
/// `Properties`.
template <auto Setter, class Value>
  requires std::is_member_function_pointer_v<decltype(Setter)>
constexpr detail::Build<detail::SetterPart<Setter>, Value>
b_Property(Value value) {
  return {detail::SetterPart<Setter>(), detail::asArgument(value)};
}

/// Several values, or none: `b_Values()` erases a root that has no results.
template <class... Arguments>
constexpr detail::Build<detail::ValuesBuildHead, Arguments...>
b_Values(Arguments... arguments) {
  return {detail::ValuesBuildHead(), detail::asArgument(arguments)...};
}

/// Builds `value` once, and then each of `body` in order, in which `name`
/// stands for it. Gives what the last of them does. `name` is a `var` of a
/// value, a range or an op, and none that the pattern binds.
template <PatternLike NewName, Replacement Value, Replacement... Body>
  requires(sizeof...(Body) > 0 &&
           (NewName::syntax.sort == detail::Sort::Value ||
            NewName::syntax.sort == detail::Sort::Values ||
            NewName::syntax.sort == detail::Sort::Op))
constexpr detail::Build<detail::LetHead<detail::LastResult<Body...>>, NewName,
                        Value, Body...>
b_Let(NewName name, Value value, Body... body) {
  return {detail::LetHead<detail::LastResult<Body...>>(), name,
          detail::asArgument(value), detail::asArgument(body)...};
}

/// Builds each of `steps` in order, and gives what the last of them does.
template <Replacement... Steps>
  requires(sizeof...(Steps) > 0)
constexpr detail::Build<
    detail::SequenceHead<"b_Do", detail::LastResult<Steps...>>, Steps...>
b_Do(Steps... steps) {
  return {detail::SequenceHead<"b_Do", detail::LastResult<Steps...>>(),
          detail::asArgument(steps)...};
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
/// The function may take an `mlir::PatternRewriter &` and a location in its
/// place. `Description` stands for the function where the rule is printed.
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
