// Makes the op that one part of a sketch asks for, with each spelling, variant
// and set of flags that could make a difference.
#pragma once

#include "dagmatch/detail/check/build/reads.hpp"
#include "dagmatch/detail/check/build/sketch.hpp"

#include <bit>

namespace dagmatch::check::detail {

/// A scalar, a splat, or one value for each element.
inline mlir::Attribute attributeOf(mlir::Type type,
                                   llvm::ArrayRef<Element> values) {
  const mlir::Type element = mlir::getElementTypeOrSelf(type);
  llvm::SmallVector<mlir::Attribute> scalars;
  for (const Element &value : values)
    scalars.push_back(
        value.type.isFloat()
            ? mlir::Attribute(mlir::FloatAttr::get(element, value.asFloat()))
            : mlir::IntegerAttr::get(element, value.bits));
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped
             ? mlir::DenseElementsAttr::get(
                   shaped,
                   llvm::ArrayRef(scalars).take_front(shaped.getNumElements()))
             : scalars[0];
}

/// Its one attribute is the value.
inline mlir::Value createConstant(mlir::OpBuilder &builder, const Row &row,
                                  mlir::Type type, const Element &value) {
  return builder
      .create({builder.getUnknownLoc(),
               row.op,
               {},
               type,
               builder.getNamedAttr(row.attribute, attributeOf(type, value))})
      ->getResult(0);
}

class OpFactory {
public:
  OpFactory(mlir::OpBuilder &builder, OpCatalog &catalog, const Reads &reads,
            Choices &choices, Sketch &sketch)
      : builder(builder), catalog(catalog), semantics(catalog.semantics),
        reads(reads), choices(choices), sketch(sketch) {}

  /// One of `candidates`, or null if none will do for all that is said of
  /// `part`.
  const Typing *pickTyping(const Part &part,
                           std::vector<const Typing *> candidates) {
    using dagmatch::detail::Signedness;
    for (const Syntax *other : llvm::drop_begin(part.ops))
      std::erase_if(candidates, [&](const Typing *each) {
        return llvm::none_of(catalog.spellings(*other), [&](const Row &row) {
          return llvm::StringRef(row.op) == each->row.op;
        });
      });
    if (llvm::any_of(candidates, [](const Typing *each) {
          return each->row.signedness != Signedness::Either;
        })) {
      // One match has one signedness.
      if (!readsUnsigned)
        readsUnsigned = choices.choose(2);
      std::erase_if(candidates, [&](const Typing *each) {
        return each->row.signedness ==
               (*readsUnsigned ? Signedness::Signed : Signedness::Unsigned);
      });
    }
    std::vector<Row> rows;
    for (const Typing *each : candidates)
      rows.push_back(each->row);
    return rows.empty() ? nullptr : candidates[pickRow(rows)];
  }

  /// Twins in other dialects vary together, since they compute the same.
  std::size_t pickRow(llvm::ArrayRef<Row> rows) {
    std::map<std::pair<std::string, dagmatch::detail::Key>,
             std::vector<std::size_t>>
        twins;
    std::vector<const std::vector<std::size_t> *> kinds;
    for (auto [i, row] : llvm::enumerate(rows)) {
      auto &same = twins[{semantics.identityOf(row.op) + row.keyword +
                              std::to_string(row.enumValue),
                          row.meaningKey}];
      if (same.empty())
        kinds.push_back(&same);
      same.push_back(i);
    }
    const std::vector<std::size_t> &same = *choices.pick(kinds);
    const auto [entry, isNew] = twinByCount.try_emplace(same.size());
    if (isNew)
      entry->second = choices.choose(same.size());
    return same[entry->second];
  }

  /// With a `type`, one that takes it.
  Row pickConstantRow(const Part &part, mlir::Type type = {}) {
    for (const Syntax *mention : part.mentions)
      if (mention->kind == Kind::Op && *mention->info->text)
        return {.op = mention->info->text, .attribute = "value"};
    std::vector<Row> rows = catalog.spellings(decltype(m_ConstantOp())::syntax);
    std::erase_if(rows, [&](const Row &row) {
      return type && !includes(row.domain, dagmatch::detail::domainOf(type));
    });
    return rows.empty() ? Row{.op = "arith.constant", .attribute = "value"}
                        : rows[pickRow(rows)];
  }

  /// An elementwise op. Null if it is not valid.
  mlir::Value create(const Part &part, llvm::SmallVector<mlir::Value> operands,
                     mlir::Type type) {
    const Row &row = part.typing->row;
    mlir::NamedAttrList attributes =
        choices.pick(catalog.variantsOf(row, part.clauses));
    if (const unsigned flags = pickFlags(part))
      attributes.append(
          catalog.parse(semantics.traitsOf(row.op).flags[flags - 1])
              .getValue());
    if (part.isSwapped ||
        (row.meaning && row.meaningKey != part.ops[0]->info->name))
      std::reverse(operands.begin(), operands.end());
    for (int i = 0; i < row.extraOperands; ++i) {
      const mlir::Type extra = row.typeOfExtra(operands[0].getType());
      operands.push_back(
          createConstant(builder, pickConstantRow({}, extra), extra,
                         fromDouble(*ElementType::of(extra), 0)));
    }
    llvm::SmallVector<mlir::Type, 2> types = {type};
    if (part.typing->second)
      types.push_back(
          withElements(type, catalog.elementTypes[*part.typing->second]));
    DetachedOp op =
        catalog.make(row, part.clauses, operands, types, attributes);
    if (!OpCatalog::isValid(*op))
      return nullptr;
    noteUnbuiltAttributes(part, *op);
    // One op has fewer behaviours than two equal ones, so it asks more of a
    // rule.
    for (mlir::Operation &earlier : *builder.getBlock())
      if (!sketch.keepsOpsApart &&
          earlier.getOperands() == op.get()->getOperands() &&
          mlir::OperationEquivalence::isEquivalentTo(
              &earlier, *op, mlir::OperationEquivalence::IgnoreLocations))
        return earlier.getResult(0);
    return builder.insert(op.release())->getResult(0);
  }

  /// An op that moves elements, as `sample` describes it.
  mlir::Value create(const Row &row, const Sample &sample,
                     llvm::ArrayRef<mlir::Value> operands, mlir::Type element) {
    const mlir::Location location = builder.getUnknownLoc();
    const mlir::Type type = mlir::RankedTensorType::get(sample.result, element);
    mlir::OperationState state(
        location, row.op, operands, type,
        catalog.parse("{" + sample.attributes + "}").getValue());
    if (sample.combiner) {
      const mlir::OpBuilder::InsertionGuard guard(builder);
      const std::string prefix = state.name.getDialectNamespace().str() + ".";
      const mlir::Type scalar = mlir::RankedTensorType::get({}, element);
      mlir::Block *body = builder.createBlock(
          state.addRegion(), {}, {scalar, scalar}, {location, location});
      mlir::Operation *step = builder.create(
          {location, prefix + sample.combiner, body->getArguments(), scalar});
      builder.create({location, prefix + "return", step->getResults(), {}});
      const ElementType each = *ElementType::of(element);
      if (!hasSemantics({step, {each, each}, each}, semantics))
        return nullptr;
    }
    return builder.create(state)->getResult(0);
  }

  /// Notes the attributes that the IR could give the op of `part`, and that no
  /// instance has.
  void noteUnbuiltAttributes(const Part &part, mlir::Operation *op) {
    const Row &row = part.typing->row;
    const OpTraits &traits = semantics.traitsOf(row.op);
    std::set<llvm::StringRef> open;
    for (const mlir::StringAttr name : op->getName().getAttributeNames())
      open.insert(name);
    if (op->isRegistered())
      for (const mlir::NamedAttribute setting : settingsOf(op))
        open.insert(setting.getName());
    // A binding's row says which values of it have the meaning.
    if (traits.unmodelled && !row.meaning)
      open.insert(traits.unmodelled);
    // A flag only lets the pattern give more.
    if (!part.isSeen && !reads.sharesFlags)
      for (const char *flag : {"overflowFlags", "fastmath", "fastmathFlags",
                               "isExact", "isDisjoint", "nonNeg"})
        open.erase(flag);
    for (const Syntax *clause : part.clauses)
      anyNode(*clause, [&](const Syntax &each) {
        if (each.info->flags & dagmatch::detail::NamesAttribute)
          open.insert(each.info->text);
        return false;
      });
    for (const Syntax *clause : part.clauses)
      if (const char *name = attributeFixedBy(*clause))
        open.erase(name);
    for (const llvm::StringRef name : open)
      if (!catalog.isVaried(row, name) &&
          !(traits.shape.compute && findAttr(op, name)))
        sketch.coverage.sampled.insert(
            ("the values of '" + name + "' on " + row.op).str());
  }

  /// Whether the ops by meaning have taken their unsigned forms.
  bool isUnsigned() const { return readsUnsigned.value_or(false); }

private:
  /// The attribute, if `clause` leaves it one value or says that it is absent.
  static const char *attributeFixedBy(const Syntax &clause) {
    const bool isAbsent = clause.kind == Kind::Unless && clause[0].arity == 0;
    const Syntax &test = isAbsent ? clause[0] : clause;
    const bool isFixed =
        isAbsent || (test.arity == 1 && test[0].kind == Kind::Literal &&
                     hasLabel(test[0], {"m_Enum", "m_Splat"}));
    return isFixed && hasLabel(test, {"m_Attr"}) ? test.info->text : nullptr;
  }

  /// A flag only lets the pattern give more. So an op has just those that the
  /// pattern asks for, unless the rule can tell that it has others.
  unsigned pickFlags(const Part &part) {
    const llvm::StringRef name = catalog.flagsNameOf(part.typing->row);
    if (name.empty())
      return 0;
    const unsigned all = semantics.traitsOf(part.typing->row.op).flags.size();
    unsigned required = 0;
    bool isSeen = part.isSeen;
    for (const Syntax *clause : part.clauses) {
      const Syntax *test =
          nameInArith(clause->info->text) == name && clause->arity == 1
              ? &(*clause)[0]
              : nullptr;
      // LLVM numbers its fast-math flags in another way.
      if (test && test->info->index >= 0 && hasLabel(*test, {"m_Enum"}) &&
          clause->info->text == name)
        return test->info->index & all;
      if (test && hasLabel(*test, {"nsw", "nuw", "fastmath"}))
        required |= test->info->index & all;
      else
        isSeen |= anyNode(*clause, [&](const Syntax &each) {
          return nameInArith(each.info->text) == name;
        });
    }
    if (isSeen && !areAlike && hasSeenFlags)
      areAlike = choices.choose(2) == 0;
    hasSeenFlags |= isSeen;
    if (!isSeen && !reads.sharesFlags)
      return required;
    // What all ops share is hardest to justify if none has more. And a guard
    // most often asks the same of each.
    const auto [shared, isFirst] = sharedFlags.try_emplace(name.str());
    if (!isFirst && (!isSeen || areAlike.value_or(false)))
      return shared->second | required;
    const unsigned open = reads.sharesFlags && isFirst ? all : all & ~required;
    unsigned flags = 0;
    for (std::size_t bit = 1, picks = choices.choose(1U << std::popcount(open));
         bit <= all; bit *= 2)
      if (open & bit) {
        flags |= picks % 2 ? bit : 0;
        picks /= 2;
      }
    if (isFirst)
      shared->second = flags;
    return flags | required;
  }

  mlir::OpBuilder &builder;
  OpCatalog &catalog;
  const Semantics &semantics;
  const Reads &reads;
  Choices &choices;
  Sketch &sketch;
  std::optional<bool> readsUnsigned, areAlike;
  bool hasSeenFlags = false;
  std::map<std::string, unsigned> sharedFlags;
  std::map<std::size_t, std::size_t> twinByCount;
};

} // namespace dagmatch::check::detail
