// The ops that can stand for a node of a pattern, and the element types on
// which each is valid. A pattern says nothing of those, so verifiers and the
// semantics are asked.
#pragma once

#include "dagmatch/detail/check/build/freedom.hpp"
#include "dagmatch/detail/check/encode/validity.hpp"
#include "dagmatch/detail/replace/by_meaning.hpp"
#include "dagmatch/pattern/binding.hpp"

#include <llvm/ADT/Sequence.h>
#include <llvm/ADT/SetVector.h>
#include <mlir/IR/Builders.h>

namespace dagmatch::check::detail {

using dagmatch::detail::Row, dagmatch::detail::Rows;

/// A bit for each of `OpCatalog::elementTypes`.
using TypeSet = std::uint64_t;

/// One valid use of an op. The types are places in `OpCatalog::elementTypes`.
struct Typing {
  Row row;
  /// Of its operands, and then of its first result.
  llvm::SmallVector<std::uint8_t, 4> types;
  /// Of its second result, if it has one.
  std::optional<std::uint8_t> second = {};
};

/// `type` with other elements.
inline mlir::Type withElements(mlir::Type type, mlir::Type element) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

/// The clauses for flags go by those names.
inline llvm::StringRef nameInArith(llvm::StringRef attribute) {
  return attribute == "fastmathFlags" ? "fastmath" : attribute;
}

using DetachedOp = mlir::OwningOpRef<mlir::Operation *>;

class OpCatalog {
public:
  /// With the types that they bring along, this many fill a `TypeSet`.
  static constexpr std::size_t maxListed = 30;

  /// `listed` are the element types under check.
  OpCatalog(mlir::MLIRContext *context, Rows rows, const Semantics &semantics,
            llvm::ArrayRef<mlir::Type> listed)
      : builder(context), rows(rows), semantics(semantics) {
    elementTypes.insert(listed.begin(), listed.end());
    this->listed = (TypeSet(1) << elementTypes.size()) - 1;
    // These are built only where an op takes no other.
    elementTypes.insert(builder.getI1Type());
    truth = placeOf(builder.getI1Type());
    elementTypes.insert(builder.getI32Type());
    for (mlir::Type type : listed)
      if (auto complex = llvm::dyn_cast<mlir::ComplexType>(type))
        elementTypes.insert(complex.getElementType());
      else if (type.isF32() || type.isF64())
        elementTypes.insert(mlir::ComplexType::get(type));
  }

  std::uint8_t placeOf(mlir::Type element) const {
    return llvm::find(elementTypes, element) - elementTypes.begin();
  }

  /// The rows that spell `op`, or one made up for its class or name.
  std::vector<Row> spellings(const Syntax &op) const {
    if (!(op.flags & dagmatch::detail::ByMeaning))
      return {Row{.op = op.info->text}};
    std::vector<Row> found;
    llvm::copy_if(rows, std::back_inserter(found),
                  [&](const Row &row) { return spells(row, op); });
    return found;
  }

  const OpTraits &traitsOf(const Syntax &op) const {
    const std::vector<Row> all = spellings(op);
    return semantics.traitsOf(all.empty() ? "" : all[0].op);
  }

  bool holdsConstant(const Syntax &op) const {
    return op.info->name == m_ConstantOp.info.name ||
           semantics.roleOf(op.info->text) == Semantics::Role::Constant;
  }

  /// Empty if nothing tells.
  std::vector<std::size_t> aritiesOf(const Syntax &op) {
    const ShapeSemantics &shape = traitsOf(op).shape;
    if (op.info->minOperands == op.info->maxOperands)
      return {static_cast<std::size_t>(op.info->minOperands)};
    if (shape.compute && shape.arity >= 0)
      return {static_cast<std::size_t>(shape.arity)};
    if (shape.compute)
      return {2, 1, 3, 4};
    std::vector<std::size_t> arities;
    for (const Row &row : spellings(op))
      for (const std::size_t arity : {1, 2, 3})
        if (!llvm::is_contained(arities, arity) && isDefined(row, op, arity))
          arities.push_back(arity);
    return arities;
  }

  /// `like` has the shape to ask verifiers with.
  llvm::ArrayRef<Typing> typingsOf(const Syntax &op, std::size_t arity,
                                   mlir::Type like) {
    like = withElements(like, builder.getI1Type());
    const auto [entry, isNew] =
        typings.try_emplace({&op, arity, like.getAsOpaquePointer()});
    if (isNew)
      for (const Row &row : spellings(op))
        addTypings(entry->second, row, op, arity, like);
    return entry->second;
  }

  mlir::DictionaryAttr parse(const std::string &dictionary) {
    mlir::DictionaryAttr &parsed = dictionaries[dictionary];
    return parsed = parsed ? parsed
                           : parseDictionary(dictionary, builder.getContext());
  }

  /// The variants of the op that these clauses do not plainly rule out.
  std::vector<mlir::DictionaryAttr>
  variantsOf(const Row &row, llvm::ArrayRef<const Syntax *> clauses) {
    std::vector<mlir::DictionaryAttr> variants;
    for (const std::string &text : *row.attribute
                                       ? llvm::ArrayRef<std::string>()
                                       : semantics.variantsOf(row.op)) {
      const mlir::DictionaryAttr variant = parse(text);
      if (llvm::none_of(clauses, [&](const Syntax *clause) {
            auto number = variant.getAs<mlir::IntegerAttr>(clause->info->text);
            return number && clause->arity && (*clause)[0].info->index >= 0 &&
                   (*clause)[0].kind == Kind::Literal &&
                   number.getValue() != (*clause)[0].info->index;
          }))
        variants.push_back(variant);
    }
    if (variants.empty())
      variants.push_back(builder.getDictionaryAttr({}));
    return variants;
  }

  /// The op of `row`, with `attributes` and with those that `clauses` ask for.
  DetachedOp make(const Row &row, llvm::ArrayRef<const Syntax *> clauses,
                  mlir::ValueRange operands, mlir::TypeRange results,
                  llvm::ArrayRef<mlir::NamedAttribute> attributes) {
    mlir::OperationState state(builder.getUnknownLoc(), row.op, operands,
                               results, attributes);
    if (*row.attribute && row.conditional) {
      const mlir::Attribute own = state.name.isRegistered() && row.hasCase
                                      ? caseOf(state.name, row)
                                      : nullptr;
      state.attributes.set(row.attribute,
                           own ? own : enumCase(row.keyword, row.enumValue));
    }
    DetachedOp made = mlir::Operation::create(state);
    // Only now does an op have the attributes that it has by default.
    for (const Syntax *clause : clauses) {
      const llvm::StringRef name = clause->info->text;
      if (!(clause->info->flags & dagmatch::detail::NamesAttribute) ||
          findAttr(made.get(), name) || isVaried(row, name))
        continue;
      const auto *wanted = clause->arity ? (*clause)[0].info : nullptr;
      storeAttr(
          made.get(), name,
          !wanted ? builder.getUnitAttr()
                  : enumCase(wanted->kind == Kind::Literal ? wanted->text : "",
                             wanted->literal.toInteger().value_or(0)));
    }
    moveToNativeProperties(*made);
    return made;
  }

  /// The attribute that holds the flags which are built on this op, if any are.
  llvm::StringRef flagsNameOf(const Row &row) {
    const OpTraits &traits = semantics.traitsOf(row.op);
    if (traits.flags.empty() || traits.isAlias)
      return {};
    const mlir::DictionaryAttr first = parse(traits.flags[0]);
    const mlir::OperationName op(row.op, builder.getContext());
    const llvm::StringRef name =
        first.empty() ? "" : first.begin()->getName().getValue();
    const bool hasThem = op.isRegistered() &&
                         (llvm::is_contained(op.getAttributeNames(), name) ||
                          dagmatch::detail::defaultOf(op, name));
    return hasThem ? nameInArith(name) : "";
  }

  /// Whether instances of this op get every value of the attribute.
  bool isVaried(const Row &row, llvm::StringRef attribute) {
    return attribute == row.attribute ||
           nameInArith(attribute) == flagsNameOf(row) ||
           llvm::any_of(semantics.variantsOf(row.op),
                        [&](const std::string &text) {
                          return parse(text).contains(attribute);
                        });
  }

  static bool isValid(mlir::Operation *op) {
    return mlir::succeeded(op->getName().verifyInvariants(op));
  }

  mlir::Builder builder;
  const Rows rows;
  const Semantics &semantics;
  /// Those under check come first.
  llvm::SetVector<mlir::Type> elementTypes;
  TypeSet listed = 0;
  TypeTests typeTests;
  /// What a report must say if a program has several of the listed types.
  const char *boundOnTypes = nullptr;
  /// The place of `i1`.
  std::uint8_t truth = 0;

private:
  using Places = llvm::SmallVector<std::uint8_t, 4>;

  /// What a row's `when`, or a clause of `m_Enum` or `m_Splat`, asks for.
  mlir::Attribute enumCase(llvm::StringRef keyword, std::int64_t number) {
    return keyword.empty() ? mlir::Attribute(builder.getI64IntegerAttr(number))
                           : builder.getStringAttr(keyword);
  }

  /// `Operation::create` takes them for discardable attributes.
  static void moveToNativeProperties(mlir::Operation *op) {
    if (!op->isRegistered() || op->getRawDictionaryAttrs().empty())
      return;
    mlir::NamedAttrList all(llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
        op->getPropertiesAsAttribute()));
    for (const mlir::NamedAttribute each : op->getRawDictionaryAttrs())
      if (all.get(each.getName())) {
        all.set(each.getName(), op->removeDiscardableAttr(each.getName()));
        static_cast<void>(op->setPropertiesFromAttribute(
            all.getDictionary(op->getContext()),
            [&] { return dagmatch::detail::unreportedError(op->getLoc()); }));
      }
  }

  /// The op in its first variant, to ask whether it is valid.
  DetachedOp probe(const Row &row, const Syntax &op, mlir::ValueRange operands,
                   mlir::TypeRange results) {
    const llvm::ArrayRef clauses(op.children, op.arity);
    return make(row, clauses, operands, results,
                variantsOf(row, clauses)[0].getValue());
  }

  Signature signatureOf(mlir::Operation *op,
                        llvm::ArrayRef<std::uint8_t> types) const {
    Signature signature{op, {}, *ElementType::of(elementTypes[types.back()])};
    for (const std::uint8_t type : types.drop_back())
      signature.operands.push_back(*ElementType::of(elementTypes[type]));
    return signature;
  }

  /// The lists of operand types worth asking about whose last is `type`.
  std::vector<Places> operandTypes(const Row &row, std::size_t arity,
                                   std::uint8_t type) const {
    const OpTraits &traits = semantics.traitsOf(row.op);
    std::vector<Places> lists = {Places(arity, type)};
    for (std::uint8_t first = 0; first < elementTypes.size() && arity > 1;
         ++first)
      if (first != type &&
          (traits.mixesTypes || traits.shape.isParameter(1, arity) ||
           (arity == 3 && first == truth))) {
        lists.emplace_back(arity, type).front() = first;
        if (arity > 2 && traits.mixesTypes)
          lists.emplace_back(arity, first).back() = type;
      }
    if (traits.shape.isParameter(1, arity) && arity > 1 &&
        !isAmong(*ElementType::of(elementTypes[type]),
                 SignedIntegers | UnsignedIntegers))
      lists.clear();
    return lists;
  }

  /// Whether the op has semantics for this many operands of some type.
  bool isDefined(const Row &row, const Syntax &op, std::size_t arity) {
    const DetachedOp bare = probe(row, op, {}, builder.getI1Type());
    for (const auto type : llvm::seq<std::uint8_t>(elementTypes.size()))
      for (Places types : operandTypes(row, arity, type))
        for (types.push_back(0); types.back() < elementTypes.size();
             ++types.back())
          if (hasSemantics(signatureOf(*bare, types), semantics))
            return true;
    return false;
  }

  /// A use that may be valid is listed even if it has no semantics, so that a
  /// rule which fires on it cannot pass.
  void addTypings(std::vector<Typing> &all, const Row &row, const Syntax &op,
                  std::size_t arity, mlir::Type like) {
    const OpTraits &traits = semantics.traitsOf(row.op);
    const DetachedOp bare = probe(row, op, {}, like);
    Places comparison(arity, placeOf(builder.getI32Type()));
    comparison.push_back(truth);
    const bool compares =
        !traits.converts &&
        hasSemantics(signatureOf(*bare, comparison), semantics);
    for (const auto type : llvm::seq<std::uint8_t>(elementTypes.size())) {
      const std::size_t before = all.size();
      const auto addWhere = [&](const auto &isWanted) {
        for (Places types : operandTypes(row, arity, type))
          for (types.push_back(0); types.back() < elementTypes.size();
               ++types.back())
            if (const Signature signature = signatureOf(*bare, types);
                (arity == 0 || row.domain == dagmatch::detail::Domain::Any ||
                 includes(row.domain,
                          dagmatch::detail::domainOf(elementTypes[type]))) &&
                (arity > 0 || types.back() == type) &&
                isWanted(types, hasSemantics(signature, semantics)) &&
                hasAllowedTypes(signature, semantics))
              addIfValid(all, {row, types}, op, like);
      };
      addWhere([](const Places &, bool isKnown) { return isKnown; });
      const bool isCovered = all.size() > before,
                 isRegistered = bare.get()->isRegistered();
      addWhere([&](const Places &types, bool isKnown) {
        if (isKnown || !llvm::all_equal(llvm::drop_end(types)) ||
            traits.shape.compute)
          return false;
        if (traits.converts && (isRegistered || traits.takes))
          return true;
        if (isRegistered)
          return types.back() == type || types.back() == truth;
        return !isCovered && (listed >> type & 1) &&
               types.back() == (compares ? truth : type);
      });
    }
  }

  void addIfValid(std::vector<Typing> &all, Typing typing, const Syntax &op,
                  mlir::Type like) {
    const auto shaped = [&](std::uint8_t type) {
      return withElements(like, elementTypes[type]);
    };
    mlir::Block block;
    for (const std::uint8_t type : llvm::drop_end(typing.types))
      block.addArgument(shaped(type), builder.getUnknownLoc());
    for (int i = 0; i < typing.row.extraOperands && !block.args_empty(); ++i)
      block.addArgument(typing.row.typeOfExtra(block.getArgument(0).getType()),
                        builder.getUnknownLoc());
    const std::uint8_t result = typing.types.back();
    using Second = std::optional<std::uint8_t>;
    for (const Second second : {Second(), Second(result), Second(truth)}) {
      llvm::SmallVector<mlir::Type, 2> results = {shaped(result)};
      if (second)
        results.push_back(shaped(*second));
      if (isValid(*probe(typing.row, op, block.getArguments(), results))) {
        typing.second = second;
        return all.push_back(typing);
      }
    }
  }

  std::map<std::tuple<const Syntax *, std::size_t, const void *>,
           std::vector<Typing>>
      typings;
  std::map<std::string, mlir::DictionaryAttr> dictionaries;
};

} // namespace dagmatch::check::detail
