// Checks a convolution against the StableHLO specification.
#pragma once

#include "dagmatch/rules/hlo_to_tf/dots.hpp"
#include "dagmatch/rules/hlo_to_tf/window.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// The axes of each tensor in TensorFlow's order: batch, space and features for
/// the input and the output; space, input and output features for the kernel.
struct ConvolutionLayout {
  Dims input, kernel, output;
};

/// Reads `[b, 0, 1, f]` as the axes of `first`, of 0, 1 and so on, and of
/// `last`.
inline bool parseAxisRoles(AttributeText &text, llvm::StringRef first,
                           llvm::StringRef last, Dims &axes) {
  llvm::SmallVector<llvm::StringRef> roles;
  if (!text.skip("["))
    return false;
  do
    roles.push_back(text.word());
  while (std::ssize(roles) <= maxRank && text.skip(","));
  auto add = [&](llvm::StringRef role) {
    axes.push_back(llvm::find(roles, role) - roles.begin());
  };
  add(first);
  for (std::size_t i = 0; i + 2 < roles.size(); ++i)
    add(llvm::utostr(i));
  add(last);
  return text.skip("]") && !llvm::is_contained(axes, std::ssize(roles));
}

/// Reads `#stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>`, or its `raw` form.
inline std::optional<ConvolutionLayout>
parseConvolutionLayout(mlir::Attribute attribute) {
  AttributeText text(attribute);
  if (text.word() != "conv" || !text.skip("<"))
    return std::nullopt;
  Dims input, kernel, output;
  if (text.skip("raw")) {
    std::int64_t b = 0, f = 0, i = 0, o = 0, outB = 0, outF = 0;
    if (!parseFields(text, {{"input_batch_dimension", nullptr, &b},
                            {"input_feature_dimension", nullptr, &f},
                            {"input_spatial_dimensions", &input},
                            {"kernel_input_feature_dimension", nullptr, &i},
                            {"kernel_output_feature_dimension", nullptr, &o},
                            {"kernel_spatial_dimensions", &kernel},
                            {"output_batch_dimension", nullptr, &outB},
                            {"output_feature_dimension", nullptr, &outF},
                            {"output_spatial_dimensions", &output}}))
      return std::nullopt;
    return ConvolutionLayout{join({b, input, f}), join({kernel, i, o}),
                             join({outB, output, outF})};
  }
  if (!parseAxisRoles(text, "b", "f", input) || !text.skip("x") ||
      !parseAxisRoles(text, "i", "o", kernel) || !text.skip("->") ||
      !parseAxisRoles(text, "b", "f", output) || !text.skip(">") ||
      !text.atEnd())
    return std::nullopt;
  std::rotate(kernel.begin(), kernel.begin() + 1, kernel.end() - 1);
  return ConvolutionLayout{input, kernel, output};
}

struct Convolution {
  ConvolutionLayout layout;
  Window window;
  /// For each spatial axis, whether the window is reversed along it.
  llvm::SmallVector<bool> reversed;
  std::int64_t featureGroups = 1, batchGroups = 1;
  /// The element type in which a kernel computes it.
  mlir::Type element;

  std::int64_t groups() const { return featureGroups * batchGroups; }

  /// Whether one of TensorFlow's convolutions has a CPU kernel for it.
  bool hasKernel() const {
    if (window.size() < 3)
      return isIn(element, Float) || element.isInteger(32);
    return isIn(element, Float) && groups() == 1 &&
           allAre(each<&Slide::dilation>(window), 1);
  }
};

inline llvm::SmallVector<bool> readReversal(OpReader &reader,
                                            std::size_t count) {
  mlir::Attribute stated = reader.attribute("window_reversal");
  llvm::SmallVector<bool> reversed;
  auto dense = llvm::dyn_cast_if_present<mlir::DenseIntElementsAttr>(stated);
  if (auto array = llvm::dyn_cast_if_present<mlir::DenseBoolArrayAttr>(stated))
    llvm::append_range(reversed, array.asArrayRef());
  else if (dense && dense.getElementType().isInteger(1) &&
           dense.size() <= maxRank)
    llvm::append_range(reversed, dense.getValues<bool>());
  else
    reader.require(!stated, "window_reversal is not a list of i1");
  reader.require(reversed.empty() || reversed.size() == count,
                 "window_reversal needs one entry for each dimension");
  reversed.resize(count);
  return reversed;
}

/// `padding` is the operand of a dynamic_conv, and null for a convolution.
inline Declinable<Convolution> readConvolution(mlir::Operation *op, Value x,
                                               Value kernel,
                                               std::optional<Value> padding) {
  OpReader reader(op);
  auto layout = parseConvolutionLayout(findAttr(op, "dimension_numbers"));
  if (!layout)
    return decline("dimension_numbers is missing or malformed");
  for (auto [axes, value] : {std::pair(&layout->input, x),
                             {&layout->kernel, kernel},
                             {&layout->output, reader.result()}})
    reader.require(reader.areAxes<"dimension_numbers">(*axes, value) &&
                       std::ssize(*axes) == rankOf(x) &&
                       rankOf(value) == rankOf(x),
                   "dimension_numbers must name each dimension");
  requireKnownPrecision(reader);
  reader.require(rankOf(x) <= 5, "it has more than three spatial dimensions");
  std::int64_t featureGroups = reader.integer<"feature_group_count">();
  std::int64_t batchGroups = reader.integer<"batch_group_count">();
  reader.require(std::min(featureGroups, batchGroups) == 1,
                 "one group count must be 1, and the other positive");
  if (!reader.verdict())
    return reader.verdict();

  Dims input = pick(shapeOf(x), layout->input);
  Dims filter = pick(shapeOf(kernel), layout->kernel);
  std::size_t rank = input.size() - 2;
  DimsRef sizes = DimsRef(filter).take_front(rank);
  if (!isStatic(sizes))
    return decline("the window needs a static size");
  Convolution conv{*layout,
                   readWindow<"lhs_dilation", "rhs_dilation">(
                       reader, DimsRef(input).slice(1, rank), sizes),
                   readReversal(reader, rank),
                   featureGroups,
                   batchGroups,
                   dotKernelType(elementOf(x), elementOf(kernel),
                                 elementOf(reader.result()))};
  if (!conv.element)
    return decline("its result type cannot hold the products of its operands");
  // TensorFlow would add up in 16 bits.
  if (isIn(conv.element, NarrowFloat))
    conv.element = mlir::Float32Type::get(op->getContext());

  // The reshapes that split off groups or patches can infer one size.
  if (conv.groups() > 1 || !conv.hasKernel())
    reader.require(isStatic(filter) && input.back() != dynamicSize &&
                       (isStatic(DimsRef(input).drop_front(batchGroups == 1)) ||
                        (conv.hasKernel() && batchGroups == 1)) &&
                       (conv.hasKernel() || !padding),
                   "in this form only the batch size may be dynamic");
  auto divided = [&](std::int64_t size, std::int64_t groups) {
    reader.require(size == dynamicSize || size % groups == 0,
                   "a group count does not divide its dimension");
    return size == dynamicSize ? size : size / groups;
  };
  divided(filter.back(), conv.groups());
  reader.require(mayEqual(divided(input.back(), featureGroups), filter[rank]),
                 "its operands differ in their input features");

  Dims counts = each<&Slide::count>(conv.window);
  if (padding) {
    counts.assign(rank, dynamicSize);
    reader.require(isIn(*padding, Signed) &&
                       shapeOf(*padding) == DimsRef({std::int64_t(rank), 2}),
                   "padding needs two integers for each dimension");
    for (Slide &slide : conv.window)
      slide.low = slide.high = 0;
  }
  Dims output =
      join({divided(input.front(), batchGroups), counts, filter.back()});
  reader.requireResultShape(pick(output, sortingOrder(layout->output)));
  if (isEmpty(x) || isEmpty(kernel) || llvm::is_contained(output, 0))
    reader.requireStaticResult();
  requirePaddable(reader, x, conv.window);
  return reader.give(conv);
}

} // namespace dagmatch::packs::hlo_to_tf
