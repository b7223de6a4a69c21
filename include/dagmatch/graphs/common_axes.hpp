// One set of axes for several shapes of the same elements.
#pragma once

#include "mlir/IR/BuiltinTypeInterfaces.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/MathExtras.h"

#include <optional>

namespace dagmatch {

/// The fewest axes of which each dimension of some reshapes of a tensor is a
/// run. For `6x5` and `2x15` they have the sizes 2, 3 and 5.
class CommonAxes {
public:
  using Shape = llvm::ArrayRef<std::int64_t>;
  using List = llvm::SmallVector<std::int64_t>;

  /// Nothing if there are none, as for `2x3` and `3x2`. Equal shapes keep their
  /// own axes. Of any others, only the first size may be unknown.
  static std::optional<CommonAxes> of(llvm::ArrayRef<Shape> shapes) {
    if (llvm::all_equal(shapes))
      return CommonAxes(List(shapes.front()), {});
    List strides, counts;
    for (const Shape shape : shapes) {
      const std::optional<List> own = stridesOf(shape);
      if (!own)
        return std::nullopt;
      counts.push_back(own->front());
      llvm::append_range(strides, *own);
    }
    llvm::sort(strides, std::greater());
    strides.erase(llvm::unique(strides), strides.end());
    List sizes;
    for (const auto [outer, inner] :
         llvm::zip(strides, llvm::drop_begin(strides))) {
      if (outer != unknown && outer % inner != 0)
        return std::nullopt;
      sizes.push_back(outer == unknown ? mlir::ShapedType::kDynamic
                                       : outer / inner);
    }
    if (!llvm::all_equal(counts))
      return std::nullopt;
    return CommonAxes(sizes, strides);
  }

  /// The size of each.
  Shape sizes() const { return lengths; }

  /// Whether the shapes differ.
  bool areNew() const { return !strides.empty(); }

  /// The run of common axes for each of the `axes` of `shape`, which is one of
  /// those given. A number past its rank stays as far past the common rank.
  List renumber(Shape axes, Shape shape) const {
    const std::optional<List> own = areNew() ? stridesOf(shape) : std::nullopt;
    if (!own)
      return List(axes);
    const auto placeOf = [&](std::int64_t axis) {
      return llvm::find(strides, (*own)[axis]) - strides.begin();
    };
    List runs;
    for (const std::int64_t axis : axes)
      if (axis >= std::ssize(shape))
        runs.push_back(axis - std::ssize(shape) + std::ssize(lengths));
      else if (axis >= 0)
        llvm::append_range(runs, llvm::seq(placeOf(axis), placeOf(axis + 1)));
    return runs;
  }

private:
  static constexpr std::int64_t unknown = INT64_MAX;

  CommonAxes(List lengths, List strides)
      : lengths(std::move(lengths)), strides(std::move(strides)) {}

  /// The number of elements in the dimensions from each on, and then 1.
  static std::optional<List> stridesOf(Shape shape) {
    List strides(shape.size() + 1, 1);
    for (std::size_t i = shape.size(); i-- > 0;)
      if (i == 0 && mlir::ShapedType::isDynamic(shape[i]))
        strides[i] = unknown;
      else if (shape[i] <= 0 ||
               llvm::MulOverflow(strides[i + 1], shape[i], strides[i]))
        return std::nullopt;
    return strides;
  }

  List lengths, strides;
};

} // namespace dagmatch
