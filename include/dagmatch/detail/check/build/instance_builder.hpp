// Takes a pattern and gives one instance of it: a sketch, then types,
// spellings, shapes and IR. Guards and tests are not solved: the real matcher
// sorts out the instances that break them.
#pragma once

#include "dagmatch/detail/check/build/instance.hpp"
#include "dagmatch/detail/check/build/type_solver.hpp"
#include "dagmatch/detail/check/build/unfold.hpp"

#include <llvm/ADT/MapVector.h>

namespace dagmatch::check::detail {

/// What one line of a report is about.
struct Line {
  /// With the shape that values have, unless that varies.
  mlir::Type type;
  /// It names an element type, for ops that take tensors of any shape.
  bool isAnyShape = false;
  /// The rule is known to treat shapes differently.
  bool shapesMatter = false;
  /// An alternative to build instances of, and of no other.
  std::optional<Alternative> aim = {};
  /// It is one of the lines of `everyWidth`.
  bool isOfEveryWidth = false;
};

class InstanceBuilder {
public:
  InstanceBuilder(OpCatalog &catalog, const Reads &reads, Choices &choices,
                  Line line)
      : builder(line.type.getContext()), catalog(catalog), reads(reads),
        choices(choices), line(line), sketch(choices),
        factory(builder, catalog, reads, choices, sketch) {}

  Instance build(const Syntax &pattern) && {
    mlir::OperationState holder(builder.getUnknownLoc(), "dagmatch.instance");
    builder.createBlock(holder.addRegion());
    instance.holder = mlir::Operation::create(holder);
    Unfolder(sketch, catalog, choices, line.aim).unfold(pattern);
    if (sketch.isPossible && chooseOps() && emitRoots())
      describe();
    instance.coverage = sketch.coverage;
    instance.alternatives = sketch.alternatives;
    return std::move(instance);
  }

private:
  using Hint = std::optional<Shape>;

  const OpTraits &traitsOf(const Part &part) const {
    return catalog.semantics.traitsOf(part.typing ? part.typing->row.op : "");
  }

  bool chooseOps() {
    for (Part *part : sketch.parts)
      if (!noteOp(*part))
        return false;
    TypeSolver types(sketch, catalog, choices, line.type);
    if (!types.solve())
      return false;
    for (Part *part : sketch.parts)
      if (!part->ops.empty() &&
          !(part->typing = factory.pickTyping(*part, types.typingsOf(*part))))
        return false;
    noteWhatIsSeen();
    chooseOddParts();
    return true;
  }

  /// False if `part` cannot be built.
  bool noteOp(Part &part) {
    Coverage &coverage = sketch.coverage;
    const auto isOpName = [](const Syntax *each) {
      return each->kind == Kind::Capture && each->sort == Sort::Op;
    };
    const auto isClassName = [](const Syntax *each) {
      return each->kind == Kind::Capture && each->sort == Sort::Value &&
             each->flags & dagmatch::detail::Narrows;
    };
    // A user's own leaf may well be a test of a constant.
    if (part.isLeaf() && !part.isConstant &&
        llvm::any_of(part.mentions, [](const Syntax *each) {
          return hasLabel(*each, {"m_If", "m_Mlir"});
        }))
      part.isConstant = choices.choose(2);
    if (part.ops.empty()) {
      if (!part.isConstant && (!part.clauses.empty() || part.listsOperands ||
                               llvm::any_of(part.mentions, isOpName) ||
                               llvm::any_of(part.mentions, isClassName)))
        coverage.doubts.insert("an op of which no name or class is given");
      return !part.listsOperands &&
             !(part.secondOf && part.secondOf->ops.empty());
    }
    const OpTraits &traits = catalog.traitsOf(*part.ops[0]);
    if (traits.shape.compute && !traits.shape.sample)
      coverage.obstacle = part.ops[0]->name();
    for (const Syntax *clause : part.clauses)
      if (!traits.shape.sample &&
          (clause->info->flags & dagmatch::detail::SelectsRegion))
        coverage.obstacle = clause->info->label;
    // A constant is found through the ops that wrap it.
    if (part.isConstant)
      coverage.doubts.insert("a constant that is an op with operands too");
    if (traits.bounds)
      coverage.bounds.insert(traits.bounds);
    bounds.isNarrow |= traits.shape.isRich;
    part.movesElements =
        traits.shape.compute ||
        llvm::any_of(part.operands, std::mem_fn(&Part::movesElements));
    instance.shapesMatter |= part.movesElements;
    if (part.movesElements && !llvm::isa<mlir::ShapedType>(line.type))
      line = {mlir::RankedTensorType::get(4, line.type), true};
    return coverage.obstacle.empty();
  }

  static void markUnder(Part &part, bool Part::*mark) {
    if (std::exchange(part.*mark, true))
      return;
    for (Part *operand : part.operands)
      markUnder(*operand, mark);
    if (part.secondOf)
      markUnder(*part.secondOf, mark);
  }

  void noteWhatIsSeen() {
    std::set<Part *> inFullView;
    for (const auto &[name, part] : sketch.names) {
      if (reads.byLambdas.contains(name))
        inFullView.insert(part);
      if (reads.kept.contains(name))
        markUnder(*part, &Part::isSeen);
    }
    for (Part *part : sketch.parts) {
      if (llvm::any_of(part->mentions, [](const Syntax *each) {
            return anyNode(*each, [&](const Syntax &test) {
              return (&test == each || each->kind == Kind::Unless) &&
                     hasLabel(test, {"m_If", "m_Mlir"});
            });
          }))
        inFullView.insert(part);
      // A negation may ask for the flags of any op that it looks at.
      if (llvm::any_of(part->mentions, [](const Syntax *each) {
            return each->kind == Kind::Unless && each->sort != Sort::Clause &&
                   anyNode(*each, [](const Syntax &test) {
                     return hasLabel(test, {"m_Attr"});
                   });
          }))
        markUnder(*part, &Part::isSeen);
    }
    for (Part *part : inFullView) {
      markUnder(*part, &Part::isSeen);
      markUnder(*part, &Part::isReachedByLambda);
    }
    if (reads.updatesRoot) {
      sketch.roots[0]->isSeen = true;
      inFullView.insert(sketch.roots[0]);
    }
    for (Part *part : sketch.parts)
      part->isSwapped =
          inFullView.contains(part) && orderMatters(*part) && choices.choose(2);
  }

  /// Whether the op commutes, and would be another with its operands swapped.
  static bool orderMatters(const Part &part) {
    using dagmatch::detail::Commutative, dagmatch::detail::InOrder;
    const auto isPlain = [](const Part *each) {
      return each->isLeaf() &&
             llvm::all_of(each->mentions, [](const Syntax *mention) {
               return mention->kind == Kind::Capture ||
                      mention->kind == Kind::Wildcard;
             });
    };
    return part.operands.size() == 2 &&
           (part.ops[0]->flags & (Commutative | InOrder)) == Commutative &&
           (!llvm::all_of(part.operands, isPlain) ||
            part.operands[0]->isConstant != part.operands[1]->isConstant);
  }

  /// Gives some of the operands that may be broadcast another shape.
  void chooseOddParts() {
    if (!llvm::isa<mlir::ShapedType>(line.type))
      return;
    llvm::MapVector<Part *, Broadcasts> candidates;
    for (Part *part : sketch.parts)
      for (auto [i, operand] : llvm::enumerate(part->operands))
        if (const OpTraits &traits = traitsOf(*part);
            !traits.shape.compute && (traits.broadcasts == Broadcasts::Any ||
                                      (traits.scalarOperands >> i & 1)))
          candidates.insert({operand, traits.broadcasts});
    const bool isFew = candidates.size() <= 3;
    if (!isFew)
      sketch.coverage.bounds.insert("one broadcast operand at a time");
    const std::size_t picked =
        choices.choose(isFew ? 1U << candidates.size() : candidates.size() + 1);
    std::optional<Broadcasts> how;
    for (auto [i, candidate] : llvm::enumerate(candidates))
      if (isFew ? picked >> i & 1 : picked == i + 1) {
        markOdd(*candidate.first);
        how = std::min(how.value_or(Broadcasts::Any), candidate.second);
      }
    isOddPlain = how == Broadcasts::PlainScalars;
    if (how == Broadcasts::Any)
      oddShape = choices.pick(std::vector<Shape>{{}, {1}, {2, 1}});
  }

  void markOdd(Part &part) {
    part.isOdd = true;
    if (part.secondOf)
      markOdd(*part.secondOf);
    if (!traitsOf(part).shape.compute)
      for (Part *operand : part.operands)
        markOdd(*operand);
  }

  /// The shape for a value that nothing constrains; nothing if it is any.
  Hint freeShape() const {
    return line.isAnyShape && instance.shapesMatter ? Hint()
                                                    : shapeOf(line.type);
  }

  bool emitRoots() {
    instance.shapesMatter |=
        line.isAnyShape && (line.shapesMatter || reads.seesShapes);
    Hint hint = freeShape();
    if (!hint) {
      sketch.coverage.bounds.insert(bounds.text());
    } else if (line.isAnyShape &&
               llvm::any_of(sketch.parts,
                            std::mem_fn(&Part::isReachedByLambda))) {
      // A lambda may look at shapes.
      hint = choices.pick(std::vector<Shape>{*hint, {}, {2, 3}, {2, 2, 2}});
      isProbed = hint == shapeOf(line.type);
    }
    llvm::SmallVector<mlir::Value> used;
    for (Part *root : sketch.roots) {
      if (!emit(*root, hint) || !root->value.getDefiningOp())
        return false;
      // A rule may fire only if one of two results is unused.
      mlir::ResultRange results = root->value.getDefiningOp()->getResults();
      if (const std::size_t only = choices.choose(results.size() == 2 ? 3 : 1))
        results = results.slice(only - 1, 1);
      if (!usesAskedOf(*root))
        llvm::append_range(used, results);
    }
    for (Part *part : sketch.parts)
      for (auto uses = std::ssize(llvm::to_vector(part->value.getUsers()));
           uses < usesAskedOf(*part); ++uses)
        used.push_back(part->value);
    builder.create({builder.getUnknownLoc(), "dagmatch.yield", used, {}});
    return true;
  }

  static std::optional<int> usesAskedOf(const Part &part) {
    for (const Syntax *mention : part.mentions)
      if (mention->info->flags & dagmatch::detail::CountsUses)
        return mention->info->index;
    return std::nullopt;
  }

  mlir::Type elementOf(const Part &part) const {
    return catalog.elementTypes[std::countr_zero(part.types)];
  }

  mlir::Value emit(Part &part, const Hint &hint) {
    if (part.value)
      return part.value;
    if (part.secondOf) {
      const mlir::Value first = emit(*part.secondOf, hint);
      return part.value = first ? first.getDefiningOp()->getResult(1) : nullptr;
    }
    if (part.isLeaf())
      return part.value = emitLeaf(part, hint);
    if (part.combiner)
      return part.value = emitReduction(part, hint);
    return part.value = traitsOf(part).shape.compute
                            ? emitShapeOp(part, hint)
                            : emitElementwise(part, hint);
  }

  /// The operands whose shapes follow from their own ops come first, and the
  /// others take those.
  mlir::Value emitElementwise(Part &part, Hint hint) {
    for (const bool isBound : {true, false})
      for (Part *operand : part.operands) {
        if (isBound != (operand->value || operand->movesElements))
          continue;
        if (!emit(*operand, hint))
          return nullptr;
        if (!operand->isOdd)
          hint = shapeOf(operand->value.getType());
      }
    llvm::SmallVector<mlir::Value> operands;
    Shape shape;
    bool isShaped = false;
    for (Part *operand : part.operands) {
      shape = commonShape(
          shape, *shapeOf(operands.emplace_back(operand->value).getType()));
      isShaped |= llvm::isa<mlir::ShapedType>(operand->value.getType());
    }
    const OpTraits &traits = traitsOf(part);
    for (auto [i, operand] : llvm::enumerate(operands))
      if (const Shape own = *shapeOf(operand.getType());
          !traits.allowsShape(i, own, shape) ||
          (own != shape && traits.broadcasts == Broadcasts::Unstated))
        return nullptr;
    if (catalog.semantics.roleOf(part.typing->row.op) ==
        Semantics::Role::Reshape)
      sketch.coverage.sampled.insert(std::string("the shapes that ") +
                                     part.typing->row.op + " gives");
    return factory.create(part, operands,
                          operands.empty() ? typeOfLeaf(part, hint)
                          : isShaped       ? shaped(shape, elementOf(part))
                                           : elementOf(part));
  }

  mlir::Value emitShapeOp(Part &part, const Hint &hint) {
    Sampler sampler{choices,
                    bounds,
                    {},
                    part.operands.size(),
                    llvm::StringRef(part.typing->row.op).split('.').first};
    llvm::SmallVector<mlir::Value> operands;
    if (!part.operands.empty() &&
        !operands.emplace_back(emit(*part.operands[0], freeShape())))
      return nullptr;
    sampler.first = *shapeOf(operands.empty() ? typeOfLeaf(part, hint)
                                              : operands[0].getType());
    const std::optional<Sample> sample = traitsOf(part).shape.sample(sampler);
    if (!sample ||
        sample->others.size() + operands.size() != part.operands.size())
      return nullptr;
    for (const Shape &shape : sample->others)
      if (!operands.emplace_back(
              emit(*part.operands[operands.size()], shape)) ||
          shapeOf(operands.back().getType()) != shape)
        return nullptr;
    if (sample->combiner)
      sketch.coverage.sampled.insert("the bodies of reductions");
    const mlir::Value value =
        factory.create(part.typing->row, *sample, operands, elementOf(part));
    if (value)
      factory.noteUnbuiltAttributes(part, value.getDefiningOp());
    return value;
  }

  /// All reductions by meaning of one rank run over the same axes, as the names
  /// of a formula mostly ask.
  mlir::Value emitReduction(Part &part, const Hint &hint) {
    const mlir::Value x =
        emit(*part.operands[0], part.spreads ? hint : freeShape());
    const mlir::Value start = emit(*part.operands[1], Shape());
    const Shape shape = x ? *shapeOf(x.getType()) : Shape();
    if (shape.empty() || !start)
      return nullptr;
    const Shape axes = reducedAxes(std::ssize(shape)),
                kept = otherAxes(std::ssize(shape), axes);
    const mlir::Value reduced = factory.create(
        part.typing->row,
        {gather(shape, kept), listEntry("dimensions", axes), {}, part.combiner},
        {x, start}, elementOf(part));
    const std::vector<Row> rows = catalog.spellings(anyOp<m_BroadcastInDim>);
    if (!reduced || !part.spreads || rows.empty())
      return reduced;
    const Row &row = rows[factory.pickRow(rows)];
    return factory.create(row, {shape, listEntry(row.attribute, kept)}, reduced,
                          elementOf(part));
  }

  Shape reducedAxes(std::int64_t rank) {
    Shape &axes = axesByRank[rank];
    if (axes.empty())
      for (std::int64_t axis = 0, set = choices.between(1, (1 << rank) - 1);
           axis < rank; ++axis)
        if (set >> axis & 1)
          axes.push_back(axis);
    return axes;
  }

  mlir::Type shaped(ShapeRef shape, mlir::Type element) const {
    return llvm::cast<mlir::ShapedType>(line.type).clone(shape, element);
  }

  mlir::Type typeOfLeaf(const Part &part, const Hint &hint) {
    if (!llvm::isa<mlir::ShapedType>(line.type) || (part.isOdd && isOddPlain))
      return elementOf(part);
    return shaped(part.isOdd ? oddShape
                  : hint     ? *hint
                             : bounds.pick(choices),
                  elementOf(part));
  }

  static std::string nameOf(const Part &part) {
    for (const Syntax *mention : part.mentions)
      if (mention->kind == Kind::Capture)
        return mention->name();
    return "_";
  }

  mlir::Value emitLeaf(Part &part, const Hint &hint) {
    const mlir::Type type = typeOfLeaf(part, hint);
    if (!part.isConstant) {
      instance.argumentNames.push_back(nameOf(part));
      return instance.block().addArgument(type, builder.getUnknownLoc());
    }
    const ElementType element = *ElementType::of(type);
    if (element.isComplex()) {
      sketch.coverage.obstacle = "a complex constant";
      return nullptr;
    }
    if (part.counted) {
      const Shape shape = *shapeOf(part.counted->operands[0]->value.getType());
      part.numbers = {static_cast<double>(
          sizeOf(gather(shape, reducedAxes(std::ssize(shape)))))};
    }
    const Row row = factory.pickConstantRow(part, type);
    const std::size_t size = sizeOf(*shapeOf(type));
    if (const std::vector<Element> fixed = fixedValuesOf(part, element);
        !fixed.empty() || size == 0) {
      const Element value =
          fixed.empty() ? fromDouble(element, 0) : choices.pick(fixed);
      return createConstant(builder, row, type,
                            instance.literals.emplace_back(value));
    }
    const mlir::Value constant =
        createConstant(builder, row, type, fromDouble(element, 1));
    OpenConstant &open = instance.constants.emplace_back(
        OpenConstant{nameOf(part), constant.getDefiningOp(), part.mentions});
    open.lanes = llvm::any_of(part.mentions, asksForSplat) ? 1 : size;
    open.isReachedByLambda = part.isReachedByLambda;
    if (llvm::any_of(part.mentions, [](const Syntax *each) {
          return hasLabel(*each, {"m_AnyZero"});
        }))
      open.options = {fromDouble(element, 0), fromDouble(element, -0.0)};
    return constant;
  }

  static bool asksForSplat(const Syntax *mention) {
    return hasLabel(*mention,
                    {"m_AnySplat", "m_Scalar", "m_Index", "m_Computed"}) ||
           (mention->sort == Sort::Constant &&
            (mention->info->flags & dagmatch::detail::Narrows));
  }

  /// Empty unless the pattern asks for a splat of one number, however rounded.
  static std::vector<Element> fixedValuesOf(const Part &part,
                                            ElementType element) {
    for (const Syntax *mention : part.mentions) {
      const double number = mention->info->literal.toDouble();
      if (mention->info->flags & dagmatch::detail::HasLiteral)
        return {fromNumber(element, mention->info->literal)};
      if (hasLabel(*mention, {"m_AllOnes"}))
        return {fromDouble(element, -1)};
      if (hasLabel(*mention, {"m_AnyZero"}) && element.isInteger())
        return {fromDouble(element, 0)};
      if (hasLabel(*mention, {"m_Near"}) && element.width < 32)
        return {fromNumber(element, number),
                fromNumber(element, static_cast<float>(number))};
      if (hasLabel(*mention, {"m_Near"}))
        return {fromNumber(element, number)};
    }
    std::vector<Element> values;
    for (const double number : part.numbers) {
      const Element nearest = values.emplace_back(fromNumber(element, number));
      if (element.isFloat() && std::isnormal(number) && !part.counted)
        values.insert(values.end(), {{nearest.bits + 1, element},
                                     {nearest.bits - 1, element}});
    }
    return values;
  }

  /// An infinity is the least or the greatest integer.
  static Element fromNumber(ElementType element, const Number &number) {
    if (element.isFloat())
      return fromDouble(element, number.toDouble());
    if (number.form == Number::Form::Infinite)
      return {
          number.negative
              ? llvm::APSInt::getMinValue(element.width, element.isUnsigned())
              : llvm::APSInt::getMaxValue(element.width, element.isUnsigned()),
          element};
    const llvm::APInt magnitude =
        llvm::APInt(64, number.mantissa)
            .zextOrTrunc(element.width)
            .relativeLShl(std::clamp<int>(number.exponent, 0, element.width));
    return {number.negative ? -magnitude : magnitude, element};
  }

  /// Hands on what the checks need to know of the sketch.
  void describe() {
    instance.root = sketch.roots[0]->value.getDefiningOp();
    instance.isUnsigned = factory.isUnsigned();
    instance.rows = catalog.rows;
    for (const auto &[name, part] : sketch.names)
      instance.captures.emplace(name, part->value);
    for (const auto &[name, part] : sketch.typeNames)
      instance.captures.emplace(name, part->self().value);
    for (const Part *part : sketch.parts) {
      const auto open =
          llvm::find_if(instance.constants, [&](const OpenConstant &each) {
            return each.op == part->value.getDefiningOp();
          });
      const bool isOpen = open != instance.constants.end();
      if (isOpen && part->related)
        open->other = part->related->value;
      if (isProbed && part->isReachedByLambda && !part->value.getDefiningOp())
        instance.probed.push_back(part->value);
      for (const Syntax *mention : part->mentions) {
        // The attribute of a constant op is a name for the constant too.
        if (part->isConstant && mention->kind == Kind::Capture)
          instance.captures.emplace(mention->name(), part->value);
        if (mention->kind == Kind::Unless
                ? !isOpen
                : hasLabel(*mention, {"where", "m_If", "ofType"}) ||
                      mention->sort == Sort::Clause)
          noteTest(*mention);
      }
    }
    if (!instance.probed.empty())
      instance.constantRow = catalog.spellings(anyOp<m_ConstantOp>).empty()
                                 ? factory.pickConstantRow({})
                                 : catalog.spellings(anyOp<m_ConstantOp>)[0];
  }

  void noteTest(const Syntax &test) {
    instance.tests.push_back(&test);
    if (const Syntax *condition = test.info->condition)
      anyNode(*condition, [&](const Syntax &node) {
        if (node.info->flags & dagmatch::detail::HasLiteral)
          instance.literals.push_back(
              fromNumber(node.info->literal.toInteger()
                             ? integerType(64, false)
                             : floatType(llvm::APFloat::IEEEdouble()),
                         node.info->literal));
        return false;
      });
  }

  mlir::OpBuilder builder;
  OpCatalog &catalog;
  const Reads &reads;
  Choices &choices;
  Line line;
  Sketch sketch;
  OpFactory factory;
  Instance instance;
  ShapeBounds bounds;
  Shape oddShape;
  bool isOddPlain = false, isProbed = true;
  std::map<std::int64_t, Shape> axesByRank;
};

} // namespace dagmatch::check::detail
