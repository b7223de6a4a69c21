// What the rules of the pack are written with.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/hlo.hpp"
#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

#include <string_view>

namespace dagmatch::packs::hlo_to_tf {

inline constexpr auto x = var<"x">;
inline constexpr auto y = var<"y">;

/// Matches anything, and binds `known` if it is a constant.
inline constexpr auto known = var<"known", Constant>;
inline constexpr auto maybeKnown = m_AnyOf(known, _);

/// Calls `write` with the words for a set of types, the widest first.
constexpr void spell(unsigned types, auto write) {
  constexpr std::pair<Types, std::string_view> words[] = {
      {AnyType, "any type"},      {Bool, "i1"},
      {Integer, "integer"},       {Signed, "signed"},
      {NarrowSigned, "i8, i16"},  {WideSigned, "i32, i64"},
      {Unsigned, "unsigned"},     {Float, "float"},
      {NarrowFloat, "f16, bf16"}, {WideFloat, "f32, f64"},
      {Complex, "complex"}};
  for (auto [set, word] : words)
    if ((types & set) == set) {
      types &= ~set;
      write(word);
      write(types ? ", " : "");
    }
}

/// A set of types in words, for where a guard is printed.
template <Types types>
inline constexpr auto describe = [] {
  constexpr std::size_t length = [] {
    std::size_t total = 0;
    spell(types, [&](std::string_view word) { total += word.size(); });
    return total;
  }();
  char text[length + 1] = {}, *end = text;
  spell(types, [&](std::string_view word) {
    for (char letter : word)
      *end++ = letter;
  });
  return Name(text);
}();

template <auto function>
inline constexpr auto withTypeOfRoot =
    [](Builder &b, Value root, const auto &...arguments) -> Value {
  return castLike(b, function(b, arguments...), root);
};

/// What `function(builder, arguments...)` builds, cast to the root's type if it
/// is wider or its shape is more or less precise.
template <Name Description, auto function>
constexpr auto emit(auto... arguments) {
  return b_Call<Description>(withTypeOfRoot<function>, rootValue, arguments...);
}

template <auto function>
inline constexpr auto withTypesOfRoot =
    [](Builder &b, mlir::Operation *root, const auto &...arguments) {
      Values values = function(b, root, arguments...);
      for (auto [value, result] : llvm::zip(values, root->getResults()))
        value = castLike(b, value, result);
      return values;
    };

/// As `emit`, for an op of any number of results: `function` takes the builder,
/// the root op and `arguments`.
template <Name Description, auto function>
constexpr auto emitAll(auto... arguments) {
  return b_Call<Description>(withTypesOfRoot<function>, rootOp, arguments...);
}

template <Name RuleName>
constexpr auto mapping(auto pattern, auto replacement, auto... marks) {
  return rule<RuleName>(pattern, replacement, marks...)
      .template where<describe<AnyType>>(hasTfTensors, rootOp);
}

/// What `reader` makes of the root op, unless it declines.
constexpr auto read(auto reader, auto... operands) {
  return b_Compute(reader, rootOp, operands...);
}

/// As `mapping`, for an op with this many regions and any number of results.
template <Name RuleName, unsigned regions>
constexpr auto variadicMapping(auto pattern, auto replacement, auto... marks) {
  return rule<RuleName>(pattern, replacement, marks...)
      .template where<describe<AnyType>>(hasTfResults<regions>, rootOp);
}

/// An op of StableHLO or MHLO that has no meaning in the binding.
template <Name Op>
constexpr auto anyHlo(auto... clauses) {
  return m_AnyOf(m_Op<Name("stablehlo.") + Op.text>(clauses...),
                 m_Op<Name("mhlo.") + Op.text>(clauses...));
}

/// Such an op with no effect, and with just these operands.
template <Name Op>
constexpr auto hlo(auto... operands) {
  return m_AllOf(anyHlo<Op>(m_Pure), m_Operands(operands...));
}

} // namespace dagmatch::packs::hlo_to_tf
