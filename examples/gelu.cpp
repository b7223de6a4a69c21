// One pattern for GELU's tanh approximation, however its products are grouped:
// 0.5 x (1 + tanh(sqrt(2 / pi) (x + 0.044715 x^3))).
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/arith.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

using namespace mlir;
using namespace dagmatch;

namespace {

// [gelu]
constexpr auto x = var<"x">;
constexpr auto cubic = m_Regrouped(m_Mul(), m_Near<0.044715>, x, x, x);
constexpr auto gate = m_Add(
    m_Splat<1>, m_Tanh(m_Mul(m_Near<0.7978845608028654>, m_Add(x, cubic))));
constexpr auto gelu = m_Regrouped(m_Mul(), gate, m_Splat<0.5>, x);
// [/gelu]

class Formulas {
public:
  explicit Formulas(Type type) : type(type), builder(type.getContext()) {
    builder.setInsertionPointToEnd(&block);
  }

  Value input() { return block.addArgument(type, builder.getUnknownLoc()); }

  /// GELU in every order and grouping, with `cubed` in place of x in the cube.
  SmallVector<Value> gelus(Value x, Value cubed) {
    SmallVector<Value> all;
    for (Value cubic : products({constant(0.044715), x, x, cubed})) {
      Value inner =
          make<arith::MulFOp>(make<arith::AddFOp>(x, cubic),
                              constant(std::sqrt(2 / std::numbers::pi)));
      Value gate = make<arith::AddFOp>(make<math::TanhOp>(inner), constant(1));
      all.append(products({constant(0.5), x, gate}));
    }
    return all;
  }

private:
  template <class Op, class... Operands>
  Value make(Operands... operands) {
    OperationState state(builder.getUnknownLoc(), Op::getOperationName());
    Op::build(builder, state, operands...);
    return builder.create(state)->getResult(0);
  }

  Value constant(double value) {
    return make<arith::ConstantOp>(
        TypedAttr(builder.getFloatAttr(type, value)));
  }

  SmallVector<Value> groupings(ArrayRef<Value> factors) {
    if (factors.size() == 1)
      return {factors.front()};
    SmallVector<Value> all;
    for (size_t split = 1; split < factors.size(); ++split)
      for (Value left : groupings(factors.take_front(split)))
        for (Value right : groupings(factors.drop_front(split)))
          all.push_back(make<arith::MulFOp>(left, right));
    return all;
  }

  SmallVector<Value> products(SmallVector<Value> factors) {
    auto less = [](Value a, Value b) { return a.getImpl() < b.getImpl(); };
    std::sort(factors.begin(), factors.end(), less);
    SmallVector<Value> all;
    do
      all.append(groupings(factors));
    while (std::next_permutation(factors.begin(), factors.end(), less));
    return all;
  }

  Type type;
  Block block;
  OpBuilder builder;
};

bool findsJustGelu(Type type) {
  Formulas formulas(type);
  const Value input = formulas.input();

  const auto matcher = gelu.in(dialects::Arith).bind(type.getContext());
  auto isGelu = [&](Value value) {
    const auto m = matcher.match(value);
    return m && m[x] == input;
  };
  const SmallVector<Value> right = formulas.gelus(input, input);
  const SmallVector<Value> wrong = formulas.gelus(input, formulas.input());
  llvm::outs() << type << ": " << llvm::count_if(right, isGelu) << " of "
               << right.size() << " arrangements match, and "
               << llvm::count_if(wrong, isGelu) << " of " << wrong.size()
               << " with a stranger in the cube\n";
  return llvm::all_of(right, isGelu) && llvm::none_of(wrong, isGelu);
}

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, math::MathDialect>();
  Builder types(&context);
  const Type all[] = {types.getBF16Type(), types.getF16Type(),
                      types.getF32Type(), types.getF64Type()};
  return !llvm::all_of(all, findsJustGelu);
}
