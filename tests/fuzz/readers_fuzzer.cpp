// libFuzzer's entry point for each parser that we wrote. All get the same
// bytes: as the text of an attribute, as a file, and as a solver's answer. None
// may crash or hang, and two that read the same thing must agree.
#include "boolean_constants.hpp"
#include "bytecode_ops.hpp"
#include "renewable.hpp"

#include <dagmatch/check/solver.hpp>
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/pattern/fields.hpp>
#include <dagmatch/rules/hlo_to_tf/convolution_reader.hpp>

#include <llvm/ADT/Sequence.h>

using namespace mlir;
using namespace dagmatch;

namespace {

void require(bool holds, const char *claim) {
  if (!holds)
    llvm::report_fatal_error(claim);
}

template <Name Keyword>
constexpr auto having = m_Op<"my.op">(m_Attr<"it">(m_Enum<Keyword>()), m_Pure);

template <Name... Keywords>
struct EnumRules {
  static constexpr auto set =
      rules(rule<Keywords>(having<Keywords>, b_Op<"my.found">())...);
  static bool anyMatches(Operation *op) {
    return (having<Keywords>.match(op) || ...);
  }
};
using Comparisons =
    EnumRules<"EQ", "NE", "LT", "LE", "GT", "GE", "FLOAT", "SIGNED">;

struct Session {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  BoundRules comparisons = [this] {
    context.allowUnregisteredDialects();
    return Comparisons::set.in().bind(&context);
  }();
};

void readDot(Attribute attribute) {
  const auto list = [&](StringRef name) {
    return dyn_cast_if_present<DenseI64ArrayAttr>(
        dagmatch::detail::fieldOf(attribute, name, /*isList=*/true));
  };
  const DenseI64ArrayAttr summed = list("lhs_contracting_dimensions");
  const DenseI64ArrayAttr batch = list("rhs_batching_dimensions");
  (void)dagmatch::detail::fieldOf(attribute, "index_vector_dim",
                                  /*isList=*/false);
  if (const auto axes = dagmatch::detail::parseDotAxes(attribute))
    require(summed && llvm::equal(summed.asArrayRef(), axes->lhsSummed) &&
                batch && llvm::equal(batch.asArrayRef(), axes->rhsBatch),
            "one field reads as it does among all");
}

void readConvolution(Attribute attribute, StringRef text) {
  auto layout = dagmatch::packs::hlo_to_tf::parseConvolutionLayout(attribute);
  if (!layout || text.contains("raw"))
    return;
  for (auto axes : {layout->input, layout->kernel, layout->output}) {
    llvm::sort(axes);
    require(llvm::equal(axes, llvm::seq<std::int64_t>(axes.size())),
            "a layout names each axis once");
  }
}

void readEnum(Attribute attribute, Session &session) {
  (void)dagmatch::packs::hlo_to_tf::parseEnum(attribute, "comparison_type");
  OwningOpRef<ModuleOp> module =
      ModuleOp::create(UnknownLoc::get(&session.context));
  OperationState state(module->getLoc(), "my.op");
  state.addAttribute("it", attribute);
  Operation *op = OpBuilder::atBlockEnd(module->getBody()).create(state);
  const bool matches = Comparisons::anyMatches(op);
  require(matches == (session.comparisons.applyOnce(*module) == 1),
          "the decision tree reads an enum as a pattern does");
}

void readFile(StringRef bytes) {
  (void)opt::opsRegisteredByWriter(bytes);
  const auto packed =
      opt::packBooleanConstants(llvm::MemoryBuffer::getMemBufferCopy(bytes));
  require(packed->getBufferSize() == bytes.size(), "packing keeps the columns");
}

void readAnswer(StringRef output) {
  using namespace check::detail;
  const Answer answer = check::detail::readAnswer("z3", 0, output);
  require((answer.kind == Answer::Kind::Unsatisfiable) ==
              (output.trim() == "unsat"),
          "nothing but unsat proves");
  Node variable;
  variable.bits = llvm::APInt(8, 0);
  answer.load({.text = "", .variables = {&variable}});
  require(variable.bits.getBitWidth() == 8, "a model keeps each width");
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t *data,
                                      std::size_t size) {
  auto &session = fuzz::renewable<Session>();
  const StringRef text = llvm::toStringRef({data, size});
  const Attribute attribute =
      OpaqueAttr::get(StringAttr::get(&session.context, "stablehlo"), text,
                      NoneType::get(&session.context));
  readDot(attribute);
  readConvolution(attribute, text);
  readEnum(attribute, session);
  readFile(text);
  readAnswer(text);
  return 0;
}
