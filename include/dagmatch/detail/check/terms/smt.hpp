// Writes a term as SMT-LIB. Every name in the text is made up here, so nothing
// from a rule or from IR reaches a solver as anything but a number.
#pragma once

#include "dagmatch/detail/check/terms/term.hpp"

#include <llvm/Support/FormatVariadic.h>

namespace dagmatch::check::detail {

/// Whether a solver may well take minutes on the definition of `node`.
inline bool isDivision(const Node *node) {
  using enum Primitive;
  return llvm::is_contained({UDiv, SDiv, URem, SRem, FMod}, node->primitive);
}

/// Whether `node` multiplies a quotient, as `x / y * y` does.
inline bool undoesDivision(const Node *node) {
  return node->primitive == Primitive::Mul &&
         llvm::any_of(node->inputs(), isDivision);
}

inline bool isSquare(const Node *node) {
  return node->primitive == Primitive::Mul &&
         node->operands[0] == node->operands[1];
}

/// What holds of any `division`. That is often all that a proof needs of it.
inline Term factsAbout(Graph &graph, Node *division, bool withProduct) {
  using enum Primitive;
  const ElementType type =
      division->format
          ? ElementType{division->width(), division->format,
                        ElementType::Kind::Float}
          : integerType(division->width(),
                        llvm::is_contained({UDiv, URem}, division->primitive));
  const Term a{&graph, division->operands[0], type},
      b{&graph, division->operands[1], type};
  const Term rest = a % b;
  if (type.isFloat())
    return select(!isFinite(a) || isNaN(b) || isZero(b), isNaN(rest),
                  abs(rest) < abs(b) && abs(rest) <= abs(a) &&
                      isNegative(rest) == isNegative(a));
  const auto size = [](Term x) { return abs(x).asUnsigned(); };
  Term facts = size(rest) < size(b) && size(rest) <= size(a) &&
               (isZero(rest) || isNegative(rest) == isNegative(a));
  // A product that did not overflow gives its other factor back.
  if (a.node->primitive == Mul &&
      llvm::is_contained(a.node->inputs(), b.node)) {
    const Term other{&graph, a.node->operands[a.node->operands[0] == b.node],
                     type};
    const unsigned wide = 2 * type.width;
    facts = facts &&
            implies(other.resized(wide) * b.resized(wide) == a.resized(wide),
                    a / b == other && isZero(rest));
  }
  return isZero(b) || (withProduct ? facts && a / b * b + rest == a : facts);
}

/// That two nodes of one primitive agree where their operands do.
inline Term congruence(Graph &graph, Node *one, Node *other) {
  const auto same = [&](Node *a, Node *b) {
    return Term{&graph, a, {}}.apply(
        a->format ? Primitive::FSame : Primitive::Equal, truthType, b);
  };
  Term areAlike = Term::constant(graph, true);
  for (auto [a, b] : llvm::zip_equal(one->inputs(), other->inputs()))
    areAlike = areAlike && same(a, b);
  return implies(areAlike, same(one, other));
}

/// Asks whether a term can be true.
struct Query {
  std::string text;
  /// The variable that the text calls `v<i>` is entry `i`.
  std::vector<Node *> variables;
  /// It has a float format that SMT-LIB lacks, and so no text.
  bool isUnwritable = false;
  /// It squares a square, as an integer power does once for each bit.
  bool hasPowers = false;
  /// It multiplies or divides integers, and has no floats and no calls.
  bool isIntegerArithmetic = false;
};

class QueryWriter {
public:
  /// If `abstracts`, divisions and their products are any values of which
  /// `factsAbout` holds. A term that cannot be true then cannot be true at all.
  static Query write(Term goal, bool abstracts) {
    const std::vector<Node *> nodes = nodesUnder(goal.node);
    for (Node *node : nodes)
      if (abstracts && isDivision(node))
        goal = goal && factsAbout(*goal.graph, node,
                                  llvm::any_of(nodes, undoesDivision));
    // Calls are unknowns too, since z3 is slow on functions beside floats.
    std::vector<Node *> unknowns = nodes;
    std::erase_if(unknowns, [&](Node *node) {
      return !node->function && !(abstracts && isDivision(node));
    });
    for (Node *one : unknowns)
      for (Node *other : unknowns)
        if (one->id < other->id && one->primitive == other->primitive &&
            one->function == other->function &&
            one->width() == other->width() && one->format == other->format)
          goal = goal && congruence(*goal.graph, one, other);
    QueryWriter writer;
    for (Node *node : nodesUnder(goal.node))
      writer.define(node,
                    abstracts && (isDivision(node) || undoesDivision(node)));
    writer.query.isIntegerArithmetic =
        llvm::any_of(nodes,
                     [](Node *node) {
                       return isDivision(node) ||
                              node->primitive == Primitive::Mul;
                     }) &&
        llvm::none_of(
            nodes, [](Node *node) { return node->format || node->function; });
    writer.query.text = llvm::formatv(
        "(set-logic ALL)\n{0}(assert\n{1}(and true {2}{3}?){4})\n(check-sat)\n",
        writer.declarations, writer.bindings, writer.constraints,
        writer.names[goal.node], std::string(writer.depth, ')'));
    return std::move(writer.query);
  }

private:
  /// Not by `define-fun`, on a chain of which z3 is a hundred times slower.
  void bind(const std::string &name, const std::string &value) {
    bindings += "(let ((" + name + " " + value + "))\n";
    ++depth;
  }

  /// The bits of the exponent and of the significand, as in "8 24".
  std::string sizesOf(const Node *node) {
    using llvm::APFloat;
    query.isUnwritable |= !llvm::is_contained(
        {&APFloat::Float8E5M2(), &APFloat::IEEEhalf(), &APFloat::BFloat(),
         &APFloat::IEEEsingle(), &APFloat::IEEEdouble(), &APFloat::IEEEquad()},
        node->format);
    const unsigned precision = APFloat::semanticsPrecision(*node->format);
    return llvm::formatv("{0} {1}", node->width() - precision, precision);
  }

  std::string sortOf(const Node *node) {
    return node->format ? "(_ FloatingPoint " + sizesOf(node) + ")"
                        : "(_ BitVec " + std::to_string(node->width()) + ")";
  }

  /// A node of one bit also gets a Boolean, named with a `?` after its own
  /// name. Solvers simplify those far better.
  void define(Node *node, bool isAbstract) {
    using enum Primitive;
    const std::string name = node->primitive == Variable
                                 ? "v" + std::to_string(query.variables.size())
                                 : "t" + std::to_string(names.size());
    names[node] = name;
    query.hasPowers |= isSquare(node) && isSquare(node->operands[0]);
    if (const char *test = testOf(node)) {
      bind(name + "?", expand(test, node));
      return bind(name, "(ite " + name + "? #b1 #b0)");
    }
    if (isAbstract ||
        llvm::is_contained({Variable, Choice, Call, ToBits}, node->primitive))
      declarations += "(declare-const " + name + " " + sortOf(node) + ")\n";
    else
      bind(name, expand(spellingOf(node), node));
    if (node->width() == 1)
      bind(name + "?", "(= " + name + " #b1)");

    const Node *operand = node->operands[0];
    if (node->primitive == Variable)
      query.variables.push_back(node);
    if (node->primitive == Choice)
      constraints += "(=> " + name + "? " + names[operand] + "?)\n";
    // SMT-LIB has one NaN, so the bits of a NaN are those of any.
    if (node->primitive == ToBits)
      constraints += llvm::formatv("(= ((_ to_fp {0}) {1}) {2})\n",
                                   sizesOf(operand), name, names[operand]);
  }

  /// The spelling of a node that is a truth value by nature, or else null.
  static const char *testOf(const Node *node) {
    using enum Primitive;
    // clang-format off
    switch (node->width() == 1 ? node->primitive : Constant) {
    case Select:      return "(ite A? B? C?)";
    case And:         return "(and A? B?)";
    case Or:          return "(or A? B?)";
    case Xor:         return "(xor A? B?)";
    case Equal:
    case FSame:       return "(= A B)";
    case ULess:       return "(bvult A B)";
    case SLess:       return "(bvslt A B)";
    case FEqual:      return "(fp.eq A B)";
    case FLess:       return "(fp.lt A B)";
    case FIsNegative: return "(fp.isNegative A)";
    default:          return nullptr;
    }
    // clang-format on
  }

  /// In a spelling, `A` to `C` are the operands, `R` the rounding mode, `F` the
  /// sizes of the result's format, and `W` its width.
  std::string spellingOf(const Node *node) {
    using enum Primitive;
    const auto added = [&] {
      return std::to_string(node->width() - node->operands[0]->width());
    };
    // clang-format off
    switch (node->primitive) {
    case Constant: {
      const std::string bits = "(_ bv" + llvm::toString(node->bits, 10, false) + " W)";
      return node->format ? "((_ to_fp F) " + bits + ")" : bits;
    }
    case Select:       return "(ite A? B C)";
    case Add:          return "(bvadd A B)";
    case Sub:          return "(bvsub A B)";
    case Mul:          return "(bvmul A B)";
    case UDiv:         return "(bvudiv A B)";
    case SDiv:         return "(bvsdiv A B)";
    case URem:         return "(bvurem A B)";
    case SRem:         return "(bvsrem A B)";
    case And:          return "(bvand A B)";
    case Or:           return "(bvor A B)";
    case Xor:          return "(bvxor A B)";
    case Shl:          return "(bvshl A B)";
    case LShr:         return "(bvlshr A B)";
    case AShr:         return "(bvashr A B)";
    case ZExt:         return "((_ zero_extend " + added() + ") A)";
    case SExt:         return "((_ sign_extend " + added() + ") A)";
    case Trunc:        return "((_ extract " + std::to_string(node->width() - 1) + " 0) A)";
    case FAdd:         return "(fp.add R A B)";
    case FMul:         return "(fp.mul R A B)";
    case FDiv:         return "(fp.div R A B)";
    case Fma:          return "(fp.fma R A B C)";
    // `fp.rem` rounds the quotient to the nearest integer, and not towards zero.
    case FMod:         return "(let ((r (fp.rem (fp.abs A) (fp.abs B))))"
                              " (let ((m (ite (fp.lt r (_ +zero F)) (fp.add R r (fp.abs B)) r)))"
                              " (ite (fp.isNegative A) (fp.neg m) m)))";
    case FNeg:         return "(fp.neg A)";
    case FAbs:         return "(fp.abs A)";
    // z3 4.8 cannot round the formats that are mostly exponent, but f32 holds them.
    case FRound:       return node->width() > 16 || node->format == &llvm::APFloat::IEEEhalf()
                           ? "(fp.roundToIntegral R A)"
                           : "((_ to_fp F) RNE (fp.roundToIntegral R ((_ to_fp 8 24) RNE A)))";
    case FConvert:     return "((_ to_fp F) R A)";
    case FromBits:     return "((_ to_fp F) A)";
    case FromSigned:   return "((_ to_fp F) R A)";
    case FromUnsigned: return "((_ to_fp_unsigned F) R A)";
    case ToSigned:     return "((_ fp.to_sbv W) RTZ A)";
    case ToUnsigned:   return "((_ fp.to_ubv W) RTZ A)";
    default:           break;
    }
    // clang-format on
    llvm_unreachable("this primitive is declared, or is a test");
  }

  std::string expand(llvm::StringRef spelling, const Node *node) {
    // In the order of llvm::RoundingMode.
    constexpr const char *modes[] = {"RTZ", "RNE", "RTP", "RTN", "RNA"};
    std::string text;
    while (!spelling.empty()) {
      const llvm::StringRef word = spelling.take_front(
          std::max<std::size_t>(spelling.take_while(llvm::isAlpha).size(), 1));
      spelling = spelling.drop_front(word.size());
      if (word == "A" || word == "B" || word == "C")
        text += names[node->operands[word[0] - 'A']];
      else if (word == "R")
        text += modes[static_cast<int>(node->rounding)];
      else
        text += word == "F"   ? sizesOf(node)
                : word == "W" ? std::to_string(node->width())
                              : word.str();
    }
    return text;
  }

  Query query;
  std::string declarations, bindings, constraints;
  std::size_t depth = 0;
  llvm::DenseMap<const Node *, std::string> names;
};

} // namespace dagmatch::check::detail
