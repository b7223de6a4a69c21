// Identities of the ops that take a shape or a position as an operand.
#pragma once

#include "dagmatch/rules/simplify_hlo/words.hpp"

namespace dagmatch::packs::simplify_hlo {

inline constexpr auto fixed = x.ofType(m_StaticShape);
inline constexpr auto shapeOfX = m_Op<"shape.shape_of">(x, m_Pure);
inline constexpr auto counting = m_Attr<"iota_dimension">(axis);
inline constexpr auto keepsShape =
    m_AnyOf(m_Add(), m_Sub(), m_Mul(), m_Div(), m_Max(), m_Min(), m_Neg(),
            m_Abs(), m_Exp(), m_Log(), m_Sqrt(), m_Tanh(), m_Convert());

/// Each element of a tensor of rank 1, as one of rank 0.
inline llvm::SmallVector<mlir::Value> scalarsOf(mlir::ImplicitLocOpBuilder &b,
                                                mlir::Value list) {
  auto type = llvm::cast<mlir::ShapedType>(list.getType());
  const auto build = [&](llvm::StringRef name, mlir::Value operand,
                         llvm::ArrayRef<std::int64_t> extents,
                         llvm::ArrayRef<mlir::NamedAttribute> attributes) {
    const mlir::OperationState state(b.getLoc(), name, operand,
                                     type.clone(extents), attributes);
    return b.mlir::OpBuilder::create(state)->getResult(0);
  };
  llvm::SmallVector<mlir::Value> scalars;
  for (std::int64_t i = 0; i < type.getNumElements(); ++i) {
    const mlir::Value one =
        build("stablehlo.slice", list, {1},
              {b.getNamedAttr("start_indices", b.getDenseI64ArrayAttr(i)),
               b.getNamedAttr("limit_indices", b.getDenseI64ArrayAttr(i + 1)),
               b.getNamedAttr("strides", b.getDenseI64ArrayAttr(1))});
    scalars.push_back(build("stablehlo.reshape", one, {}, {}));
  }
  return scalars;
}

// clang-format off
constexpr auto spreading(auto value, auto to, auto list, auto... more) {
  return op<"dynamic_broadcast_in_dim">(value, to, broadcasting(list), more...);
}
constexpr auto spread(auto value, auto to, auto list) {
  return make<"dynamic_broadcast_in_dim">(value, to, b_Property<"broadcast_dimensions">(list));
}

/// Each of these makes an op static, where its operands allow.
inline constexpr auto staticForms = rules(
    rule<"static-broadcast">(spreading(fixed, _, dims).ofType(m_StaticShape), broadcast(x, dims)),
    rule<"constant-broadcast">(spreading(fixed, c0, dims), m_Convert(broadcast(x, dims, b_Type(b_Shaped(c0, x))))),
    rule<"static-reshape">(op<"dynamic_reshape">(x, _).ofType(m_StaticShape), m_Reshape(x)),
    rule<"static-iota">(op<"dynamic_iota">(_, counting).ofType(m_StaticShape), m_Iota(b_Property<"iota_dimension">(axis))),
    rule<"static-gather">(op<"dynamic_gather">(x, y, c0), make<"gather">(x, y, b_AttrsOf(rootOp), b_Property<"slice_sizes">(listOf(c0)))),
    rule<"static-pad">(op<"dynamic_pad">(x, y, c0, c1, c2),
                       m_Pad(x, y, b_Property<"edge_padding_low">(listOf(c0)), b_Property<"edge_padding_high">(listOf(c1)),
                             b_Property<"interior_padding">(listOf(c2)))),
    rule<"static-bounds">(op<"real_dynamic_slice">(x, c0, c1, c2), slice(x, listOf(c0), listOf(c1), listOf(c2))),
    rule<"static-extent">(op<"real_dynamic_slice">(x, p.ofType(integers), p + c0, 1_c),
                          make<"dynamic_slice">(x, b_Call<"each element">(scalarsOf, p), b_Property<"slice_sizes">(listOf(c0))))
        .where(sizesOf(p) == listOf(rankOf(x))),
    rule<"static-start">(op<"dynamic_slice">(x, m_Integers(dims), m_Attr<"slice_sizes">(sizes)), clampedSlice(x, dims, listOf(sizes))));

inline constexpr auto dynamicRules = rules(
    rule<"dynamic-broadcast-twice">(spreading(spreading(x, _, inner), shape, dims), spread(x, shape, pick(dims, inner))),
    rule<"dynamic-broadcast-to-itself">(spreading(x, shapeOfX, dims), x).where(isIdentity(dims)),
    rule<"dynamic-broadcast-of-reshape">(spreading(op<"dynamic_reshape">(x, shape), shape, dims), make<"dynamic_reshape">(x, shape))
        .where(isIdentity(dims)),
    rule<"dynamic-broadcast-nothing">(spreading(x, _, dims, m_Attr<"known_nonexpanding_dimensions">(inner)), m_Convert(x))
        .where(isIdentity(dims) && lengthOf(inner) == rankOf(rootValue)),
    rule<"dynamic-reshape-twice">(op<"dynamic_reshape">(op<"dynamic_reshape">(x, _), _), b_Update(b_Operand<0>(x))),
    rule<"dynamic-reshape-again">(op<"dynamic_reshape">(m_AllOf(y, keepsShape, m_Operands(op<"dynamic_reshape">(_, shape), m_Rest)), shape), y),
    rule<"shape-of-reshape">(m_Op<"shape.shape_of">(op<"dynamic_reshape">(_, shape)), shape),
    // No type would tell that the new iota fills its axis, which an argmax must know.
    rule<"dynamic-iota-of-rows">(
        m_AllOf(op<"dynamic_iota">(shape.ofType(integers), counting), m_Unless(m_SomeUser(m_Op<"stablehlo.reduce">()))),
        spread(make<"dynamic_iota">(slice(shape, listOf(axis), listOf(axis + 1_c), listOf(1_c), b_Type(b_Shaped(1_c, shape))),
                                    b_Property<"iota_dimension">(0), b_Type(b_Shaped(dynamicSize, rootValue))), shape, listOf(axis)))
        .where(rankOf(rootValue) > 1_c));
// clang-format on

} // namespace dagmatch::packs::simplify_hlo
