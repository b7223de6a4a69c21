// What the analyses behind facts find in random programs must hold of what the
// evaluator computes, on every input. FACT_PROGRAMS asks for a longer run.
#include "support/ir.hpp"

#include "dagmatch/check/checker.hpp"
#include "dagmatch/dialects/llvm.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/facts.hpp"

#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/Process.h>
#include <mlir/Dialect/GPU/IR/GPUDialect.h>
#include <mlir/Dialect/Index/IR/IndexDialect.h>

#include <random>

using namespace dagmatch;
using namespace check::detail;
using Texts = std::vector<const char *>;

namespace {

/// In an op, {0} to {2} are operands, {3} is a condition, and {4} the type.
/// In a condition, {0} and {1} are operands. In a constant, {0} is the number.
struct Grammar {
  const char *input, *type, *constant;
  Texts numbers, conditions, ops;
  /// Makes a value of `type` from the input {0}.
  const char *entry = nullptr;
};

std::string randomProgram(const Grammar &grammar, std::mt19937 &random) {
  const auto pick = [&](const auto &list) {
    return list[random() % list.size()];
  };
  std::string text = llvm::formatv(
      "\"my.body\"() ({{\n^body(%a: {0}, %b: {0}):\n", grammar.input);
  std::vector<std::string> values;
  const auto define = [&](const std::string &op) {
    const std::string name = "%v" + std::to_string(text.size());
    // An op may come after one that is called %t.
    const auto [first, last] = llvm::StringRef(op).rsplit(';');
    std::string lines =
        last.empty() ? name + " = " + op
                     : "%t = " + first.str() + "\n" + name + " =" + last.str();
    for (std::size_t at; (at = lines.find("%t")) != std::string::npos;)
      lines.replace(at, 2, name + "t");
    text += lines + '\n';
    return name;
  };
  const auto format = [&](const char *form, const std::string &a,
                          const std::string &b = "", const std::string &c = "",
                          const std::string &d = "") {
    std::string op = form;
    for (const auto &[i, part] :
         llvm::enumerate(std::array{a, b, c, d, std::string(grammar.type)}))
      for (std::size_t at;
           (at = op.find("{" + std::to_string(i) + "}")) != std::string::npos;)
        op.replace(at, 3, part);
    return op;
  };
  for (const char *input : {"%a", "%b"})
    values.push_back(grammar.entry ? define(format(grammar.entry, input))
                                   : input);
  const auto operand = [&] {
    return random() % 3
               ? values[values.size() - 1 -
                        random() % std::min<std::size_t>(values.size(), 3)]
               : define(format(grammar.constant, pick(grammar.numbers)));
  };
  for (int n = 0; n < 6; ++n) {
    const std::string a = operand(), b = operand(), c = operand();
    const char *op = pick(grammar.ops);
    const std::string condition =
        llvm::StringRef(op).contains("{3}")
            ? define(format(pick(grammar.conditions), random() % 2 ? a : b, c))
            : "";
    values.push_back(define(format(op, a, b, c, condition)));
  }
  return text + "\"my.end\"() : () -> ()\n}) : () -> ()";
}

/// All that is claimed of one value on one target.
class Claims {
public:
  Claims(mlir::Value value, const detail::Vocabulary &vocabulary,
         bool isNarrow) {
    detail::IndexTarget target{isNarrow};
    const detail::ValueInBinding subject{value, &vocabulary};
    const detail::FactOperand x(
        detail::OnTarget<detail::ValueInBinding>{subject, target});
    if (x.isInteger()) {
      bits = x.bits();
      range = x.range();
      hasAtMostOneBit = x.hasAtMostOneBit();
    }
    for (unsigned bit = 1; x.isFloat() && bit <= llvm::fcAllFlags; bit *= 2)
      never |= x.isNever(llvm::FPClassTest(bit)) ? bit : 0;
  }

  bool saySomething() const { return never || (range && !range->isFullSet()); }

  bool allow(const check::Element &value) const {
    if (value.type.isFloat())
      return !(llvm::APFloat(*value.type.format, value.bits).classify() &
               never);
    return !bits.Zero.intersects(value.bits) &&
           bits.One.isSubsetOf(value.bits) && range->contains(value.bits) &&
           (!hasAtMostOneBit || value.bits.popcount() <= 1);
  }

private:
  llvm::KnownBits bits;
  std::optional<llvm::ConstantRange> range;
  bool hasAtMostOneBit = false;
  unsigned never = 0;
};

/// Gives how many values something is claimed of.
unsigned compare(mlir::Block &block, const detail::Vocabulary &vocabulary,
                 unsigned indexWidth) {
  static const check::Semantics semantics = standardSemantics();
  Graph graph;
  const check::ElementType type =
      *check::ElementType::of(block.getArgument(0).getType());
  const Term a = Term::variable(graph, type.width),
             b = Term::variable(graph, type.width);
  const Program program =
      Encoder(graph, semantics, Symbols(), indexWidth, true)
          .encode(block, {Tensor{{}, {Lane::of(a.as(type))}},
                          Tensor{{}, {Lane::of(b.as(type))}}});
  REQUIRE(program.problem == "");
  std::vector<Claims> claims;
  std::vector<Term> terms = {program.undefined};
  for (const auto [value, output] :
       llvm::zip_equal(block.back().getOperands(), program.outputs)) {
    claims.emplace_back(value, vocabulary, indexWidth == 32);
    terms.insert(terms.end(), {output.lane(0).value, output.lane(0).poison});
  }
  Evaluation evaluation(terms);
  const auto visit = [&](llvm::ArrayRef<check::Element> inputs) {
    a.node->bits = inputs[0].bits;
    b.node->bits = inputs[1].bits;
    evaluation.first();
    for (int choices = 0; choices == 0 || (choices < 16 && evaluation.next());
         ++choices)
      for (const auto &[i, output] : llvm::enumerate(program.outputs))
        if (const Lane &lane = output.lane(0);
            program.undefined.node->bits.isZero() &&
            lane.poison.node->bits.isZero() &&
            !claims[i].allow(lane.value.value())) {
          FAIL_CHECK("output ", i, " is ", toString(lane.value.value()), " on ",
                     toString(inputs[0]), " and ", toString(inputs[1]),
                     " with an index of ", indexWidth, " bits in ",
                     printed(*block.getParentOp()));
          return false;
        }
    return true;
  };
  if (type.isFloat())
    forCombinations({edgeValues(type), edgeValues(type)}, 1024, visit);
  else
    forAllInputs({type, type}, visit);
  return llvm::count_if(claims, std::mem_fn(&Claims::saySomething));
}

template <class Binding>
void compareAll(const Grammar &grammar, const Binding &) {
  const auto vocabulary =
      detail::Vocabulary::of<detail::Dialect<Binding, false>>(nullptr);
  const unsigned programs =
      std::stoi(llvm::sys::Process::GetEnv("FACT_PROGRAMS").value_or("60"));
  const test::Ir owner =
      test::Ir::with<mlir::LLVM::LLVMDialect, mlir::index::IndexDialect>("");
  std::mt19937 random(1);
  unsigned claimed = 0;
  for (unsigned n = 0; n < programs; ++n) {
    const auto module = mlir::parseSourceString<mlir::ModuleOp>(
        randomProgram(grammar, random), owner.module.get().getContext());
    REQUIRE(module);
    mlir::Block &block = module.get().getBody()->front().getRegion(0).front();
    for (mlir::Operation &op : llvm::drop_end(block))
      if (op.getNumOperands() > 0)
        block.back().insertOperands(block.back().getNumOperands(),
                                    op.getResults());
    claimed += compare(block, vocabulary, 64);
    if (hasIndex(block))
      compare(block, vocabulary, 32);
  }
  CHECK(claimed > programs);
}

/// `form` with each of `names` in place of its @.
Texts each(const char *form, Texts names, Texts more = {}) {
  static std::deque<std::string> kept;
  const auto [before, after] = llvm::StringRef(form).split('@');
  for (const char *name : names)
    more.push_back(kept.emplace_back((before + name + after).str()).c_str());
  return more;
}

const Texts small = {"0", "1", "2", "3", "4", "7", "-1", "-2", "-4", "-8"};
const Texts predicates = {"eq",  "ne",  "slt", "sle", "sgt",
                          "sge", "ult", "ule", "ugt", "uge"};
const Texts arithOps = each(
    "arith.@ {0}, {1} : {4}",
    {"addi",  "subi",  "muli",  "divsi",      "divui",     "remsi",    "remui",
     "andi",  "ori",   "xori",  "shli",       "shrsi",     "shrui",    "maxsi",
     "maxui", "minsi", "minui", "floordivsi", "ceildivsi", "ceildivui"},
    each("arith.@ {0}, {1} overflow<nsw> : {4}",
         {"addi", "subi", "muli", "shli"},
         each("arith.@ {0}, {1} overflow<nuw> : {4}",
              {"addi", "subi", "muli", "shli"},
              {"arith.select {3}, {0}, {1} : {4}",
               "arith.select {3}, {1}, {0} : {4}",
               "arith.select {3}, {0}, {2} : {4}"})));

Texts operator+(Texts a, const Texts &b) {
  llvm::append_range(a, b);
  return a;
}

} // namespace

TEST_CASE("the analyses are right on arith") {
  const Texts casts =
      each("arith.trunci {0} : {4} to i2; arith.@ %t : i2 to {4}",
           {"extsi", "extui"},
           each("arith.@ {3} : i1 to {4}", {"extsi", "extui"},
                {"math.absi {0} : {4}"}));
  const Texts conditions = each("arith.cmpi @, {0}, {1} : {4}", predicates);
  const char *constant = "arith.constant {0} : {4}";
  compareAll({"i4", "i4", constant, small, conditions, arithOps + casts},
             dialects::Arith);
  compareAll({"i1", "i1", constant, {"0", "1"}, conditions, arithOps},
             dialects::Arith);
}

TEST_CASE("the analyses are right on an index of either width, also through "
          "MLIR's interface") {
  const Texts numbers = {"0",          "1",          "3",          "-1",
                         "-5",         "31",         "33",         "2147483647",
                         "2147483648", "4294967297", "-4294967296"};
  const Texts ops = each(
      "index.@ {0}, {1}",
      {"add", "sub", "mul", "divs", "divu", "rems", "remu", "maxs", "maxu",
       "mins", "minu", "and", "or", "shru", "shrs"},
      each("arith.index_cast {0} : index to i32; arith.@ %t : i32 to index",
           {"index_cast", "index_castui"}));
  compareAll({"i4", "index", "arith.constant {0} : index", numbers,
              each("arith.cmpi @, {0}, {1} : index", predicates),
              arithOps + ops, "arith.index_cast {0} : i4 to index"},
             detail::NoBinding());
}

TEST_CASE("the analyses are right on the LLVM dialect") {
  compareAll(
      {"i4", "i4", "llvm.mlir.constant({0} : i4) : i4", small,
       each("llvm.icmp \"@\" {0}, {1} : i4", predicates),
       each("llvm.@ {0}, {1} : i4",
            {"add", "sub", "mul", "sdiv", "udiv", "srem", "urem", "and", "or",
             "xor", "shl", "ashr", "lshr"},
            each("llvm.@ {0}, {1} overflow<nsw> : i4", {"add", "sub", "mul"},
                 {"llvm.select {3}, {0}, {1} : i1, i4"}))},
      dialects::Llvm);
}

TEST_CASE("the analyses are right on StableHLO, where every shift and quotient "
          "has a value") {
  const Texts conditions =
      each("\"stablehlo.compare\"({0}, {1}) {comparison_direction = "
           "#stablehlo<comparison_direction @>} : ({4}, {4}) -> tensor<i1>",
           {"EQ", "NE", "LT", "LE", "GT", "GE"});
  const Texts logic = each(
      "\"stablehlo.@\"({0}, {1}) : ({4}, {4}) -> {4}",
      {"add", "multiply", "maximum", "minimum", "and", "or", "xor"},
      {"\"stablehlo.not\"({0}) : ({4}) -> {4}",
       "\"stablehlo.clamp\"({0}, {1}, {2}) : ({4}, {4}, {4}) -> {4}",
       "\"stablehlo.select\"({3}, {0}, {1}) : (tensor<i1>, {4}, {4}) -> {4}",
       "\"stablehlo.convert\"({3}) : (tensor<i1>) -> {4}",
       "\"stablehlo.convert\"({0}) : ({4}) -> tensor<ui2>; "
       "\"stablehlo.convert\"(%t) : (tensor<ui2>) -> {4}",
       "\"stablehlo.convert\"({0}) : ({4}) -> tensor<i8>; "
       "\"stablehlo.convert\"(%t) : (tensor<i8>) -> {4}"});
  const Texts ops =
      each("\"stablehlo.@\"({0}, {1}) : ({4}, {4}) -> {4}",
           {"subtract", "divide", "remainder", "shift_left",
            "shift_right_arithmetic", "shift_right_logical"},
           logic + Texts{"\"stablehlo.negate\"({0}) : ({4}) -> {4}"});
  const char *constant =
      "\"stablehlo.constant\"() {value = dense<{0}> : {4}} : () -> {4}";
  compareAll({"tensor<i4>", "tensor<i4>", constant, small, conditions,
              ops + Texts{"\"stablehlo.abs\"({0}) : ({4}) -> {4}"}},
             dialects::StableHlo);
  compareAll({"tensor<ui4>",
              "tensor<ui4>",
              constant,
              {"0", "1", "2", "3", "8", "15"},
              conditions,
              ops},
             dialects::StableHlo);
  compareAll({"tensor<i1>",
              "tensor<i1>",
              constant,
              {"true", "false"},
              conditions,
              logic},
             dialects::StableHlo);
}

TEST_CASE("the analysis of floats is right") {
  const Texts ops = each(
      "arith.@ {0}, {1} : f16",
      {"addf", "subf", "mulf", "divf", "maximumf", "minimumf", "maxnumf"},
      each(
          "math.@ {0} : f16",
          {"absf", "absf", "sqrt", "exp", "floor", "ceil", "round",
           "roundeven"},
          each("arith.addf {0}, {1} fastmath<@> : f16",
               {"nnan", "ninf", "nsz", "nnan,ninf"},
               {"arith.negf {0} : f16", "arith.select {3}, {0}, {1} : f16",
                "arith.uitofp {3} : i1 to f16", "arith.sitofp {3} : i1 to f16",
                "arith.bitcast {0} : f16 to i16; arith.sitofp %t : i16 to f16",
                "arith.bitcast {0} : f16 to i16; arith.uitofp %t : i16 to f16",
                "arith.extf {0} : f16 to f32; arith.truncf %t : f32 to f16"})));
  compareAll({"f16",
              "f16",
              "arith.constant {0} : f16",
              {"0.0", "-0.0", "1.0", "-0.5", "65504.0", "0x0001", "0x7C00",
               "0xFC00", "0x7E00"},
              {"arith.cmpf olt, {0}, {1} : f16"},
              ops},
             dialects::Arith);
}

TEST_CASE("an op joins through MLIR's interface") {
  using namespace infix;
  constexpr auto x = var<"x">;
  const test::Ir ir = test::Ir::with<mlir::gpu::GPUDialect>(R"(
    %lane = gpu.thread_id x upper_bound 64
    %thread = gpu.thread_id x
  )");
  CHECK(x.where(isWithin(x, 0_c, 63_c)).match(ir.value("lane")));
  // It may have the sign bit of an index of 32 bits.
  CHECK_FALSE(x.where(isNonNegative(x)).match(ir.value("thread")));
}
