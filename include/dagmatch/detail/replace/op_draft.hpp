// One op of a replacement, as its arguments fill it in.
#pragma once

#include "dagmatch/detail/replace/arguments.hpp"
#include "dagmatch/detail/support/blank_op.hpp"

#include "mlir/IR/OwningOpRef.h"

namespace dagmatch::detail {

inline constexpr const char *attributeDoesNotFit =
    "an attribute of a new op is not of the kind that it takes";
inline constexpr const char *dialectIsNotLoaded =
    "the dialect of a new op is not loaded; list it among the pass's dependent "
    "dialects";

class OpDraft {
public:
  /// If the context has no such op, it declines, and stands for the root's.
  OpDraft(Draft &draft, const Prototype &prototype)
      : draft(draft), opName(nameFor(draft, prototype)), prototype(prototype),
        properties(prototype.defaultProperties()) {}

  ~OpDraft() {
    if (!ownProperties.empty())
      opName.destroyOpProperties(reference(properties));
  }
  OpDraft(const OpDraft &) = delete;
  OpDraft &operator=(const OpDraft &) = delete;

  /// `sizes` has one for each argument, and -1 for those that are no group.
  void setSegments(llvm::ArrayRef<std::int32_t> sizes) {
    llvm::SmallVector<std::int32_t> groups;
    for (const std::int32_t size : sizes)
      if (size >= 0)
        groups.push_back(size);
    setAttribute("operandSegmentSizes",
                 mlir::DenseI32ArrayAttr::get(draft.context(), groups));
  }

  /// Null leaves it out. Declines if the op does not take it.
  void setAttribute(llvm::StringRef name, mlir::Attribute value) {
    if (value && !draft.declined() && !trySetAttribute(name, value))
      draft.decline(attributeDoesNotFit);
  }

  /// False if the op does not take it.
  DAGMATCH_NOINLINE bool trySetAttribute(llvm::StringRef name,
                                         mlir::Attribute value) {
    // MLIR's verifier takes such a constant, and its parser does not.
    if (auto dense = llvm::dyn_cast<mlir::DenseElementsAttr>(value);
        dense && !dense.getType().hasStaticShape())
      return false;
    const llvm::ArrayRef<mlir::StringAttr> inherent =
        opName.getAttributeNames();
    unsigned index = 0;
    while (index < inherent.size() && inherent[index].getValue() != name)
      ++index;
    if (index == inherent.size()) {
      if (properties && !isDiscardableName(name) && defaultOf(opName, name))
        return trySetNativeProperty(
            {mlir::StringAttr::get(draft.context(), name), value});
      attributes.set(name, value);
      // The old property would hide it.
      if (unregisteredProperties && unregisteredProperties.get(name))
        moveToProperties(name);
      return true;
    }
    if (!prototype.accepts(opName, index, value, draft.root->getLoc()))
      return false;
    setInherent(index, value);
    return true;
  }

  /// A `BoolAttr`, or else a `UnitAttr` that is there or is not.
  DAGMATCH_NOINLINE void setTruth(llvm::StringRef name, bool value) {
    if (trySetAttribute(name, mlir::BoolAttr::get(draft.context(), value)))
      return;
    setAttribute(name, mlir::UnitAttr::get(draft.context()));
    for (const auto [index, each] : llvm::enumerate(opName.getAttributeNames()))
      if (!value && each == name)
        setInherent(index, nullptr);
  }

  /// For an unregistered op, makes the attribute one of its `<{...}>`.
  DAGMATCH_NOINLINE void moveToProperties(llvm::StringRef name) {
    if (opName.isRegistered() || !attributes.get(name))
      return;
    mlir::NamedAttrList all(unregisteredProperties);
    all.set(name, attributes.erase(name));
    unregisteredProperties = all.getDictionary(draft.context());
  }

  /// Takes the properties of `source`, which has the same name.
  void copyProperties(mlir::Operation *source) {
    opName.copyOpProperties(reference(writableProperties()),
                            source->getPropertiesStorage());
    form.add(source->hashProperties());
  }

  void editProperties(llvm::function_ref<void(void *)> edit) {
    if (draft.declined())
      return;
    edit(writableProperties());
    form.add(opName.hashOpProperties(reference(properties)));
  }

  /// Sets a property that is no attribute, from its generic form. False if the
  /// op has none of this name, or does not take `value` for it.
  DAGMATCH_COLD bool trySetNativeProperty(mlir::NamedAttribute named) {
    const mlir::Location location = draft.root->getLoc();
    const mlir::OwningOpRef<mlir::Operation *> holder = mlir::Operation::create(
        location, opName, {}, {}, dictionary(), currentProperties(), {}, 0);
    mlir::NamedAttrList all(llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
        holder.get()->getPropertiesAsAttribute()));
    if (!all.set(named.getName(), named.getValue()) ||
        mlir::failed(holder.get()->setPropertiesFromAttribute(
            all.getDictionary(draft.context()),
            [&] { return unreportedError(location); })))
      return false;
    copyProperties(holder.get());
    return true;
  }

  /// Takes the first integer type that the op accepts: a signless one from 64
  /// bits down, then a signed and an unsigned one, and then `index`.
  DAGMATCH_NOINLINE void setInteger(llvm::StringRef name, std::int64_t value) {
    using Integer = mlir::IntegerType;
    for (const auto sign :
         {Integer::Signless, Integer::Signed, Integer::Unsigned})
      for (const unsigned width : {64, 32, 16, 8}) {
        const bool fits = sign == Integer::Unsigned
                              ? value >= 0 && llvm::isUIntN(width, value)
                              : llvm::isIntN(width, value);
        if (draft.declined() ||
            (fits &&
             trySetAttribute(
                 name, mlir::IntegerAttr::get(
                           Integer::get(draft.context(), width, sign), value))))
          return;
      }
    setAttribute(name, mlir::Builder(draft.context()).getIndexAttr(value));
  }

  /// Finds the result types, and makes every check that is left.
  DAGMATCH_NOINLINE void complete(bool replacesRoot) {
    draft.checkUsable(operands);
    if (!hasResultTypes && !prototype.functions.inferTypes && replacesRoot &&
        prototype.info().maxResults > 0)
      takeRootsTypes();
    if (!recall())
      completeAnew(replacesRoot);
  }

  /// Whether an op of the same form has been built before. If so, this has its
  /// result type. Call it once all else is set.
  DAGMATCH_INLINE bool recall() {
    if (!prototype.isSimple() || draft.innerBlock || draft.declined())
      return false;
    addRestToForm();
    const mlir::Type result = draft.attempt.rule.knownForms->resultOf(form);
    if (LLVM_UNLIKELY(!result)) {
      standing = Standing::ToBeLearnt;
      return false;
    }
    if (types.empty())
      types.push_back(result);
    standing = Standing::Known;
    return true;
  }

  /// Adds the completed op to the draft. Null if that has declined.
  DAGMATCH_NOINLINE mlir::Operation *create() {
    if (draft.declined())
      return nullptr;
    mlir::Operation *op = mlir::Operation::create(
        draft.location(), opName, llvm::ArrayRef(types),
        llvm::ArrayRef(operands), dictionary(), reference(properties),
        llvm::ArrayRef(successors), regionCount);
    if (LLVM_UNLIKELY(!lateProperties.empty()))
      setLateProperties(op);
    if (standing != Standing::Known)
      finishUnknown(op);
    draft.insertionBlock().push_back(op);
    return op;
  }

  /// Whether the checks of the draft must see the completed op.
  DAGMATCH_INLINE bool needsModel() const {
    if (standing != Standing::Known)
      draft.mayBuildEffect();
    return !draft.checks.empty() || needsVerifier();
  }

  /// Whether `op` can become this op by changing in place.
  DAGMATCH_INLINE bool canOverwrite(mlir::Operation *op) const {
    if (op->getName() != opName || op->getNumRegions() ||
        op->getNumSuccessors() || regionCount || !successors.empty() ||
        op->getNumOperands() != operands.size() ||
        op->getNumResults() != types.size())
      return false;
    for (unsigned i = 0; i < types.size(); ++i)
      if (op->getResult(i).getType() != types[i])
        return false;
    return true;
  }

  /// Leaves nothing of what `op` was but its results.
  DAGMATCH_INLINE void overwrite(mlir::Operation *op) {
    op->setLoc(draft.location());
    if (LLVM_UNLIKELY(op->getNumOperands() != operands.size()))
      op->setOperands(operands);
    for (unsigned i = 0; i < operands.size(); ++i)
      if (op->getOperand(i) != operands[i])
        op->setOperand(i, operands[i]);
    if (op->getPropertiesStorageSize()) {
      if (op->isRegistered())
        op->copyProperties(currentProperties());
      if (!op->isRegistered() || !lateProperties.empty())
        setLateProperties(op);
    }
    if (!attributes.empty() ||
        op->getRawDictionaryAttrs() != prototype.emptyDictionary())
      op->setDiscardableAttrs(dictionary());
  }

  /// For a draft that began as a copy of `op`.
  bool differsFrom(mlir::Operation *op) {
    // A later one of the same name overrides it.
    const auto isNew = [&](const LateProperty &late) {
      const auto last = llvm::find_if(
          llvm::reverse(lateProperties),
          [&](const LateProperty &other) { return other.name == late.name; });
      return op->getInherentAttr(late.name) != last->value;
    };
    return !llvm::equal(operands, op->getOperands()) ||
           !llvm::equal(types, op->getResultTypes()) ||
           dictionary() != op->getRawDictionaryAttrs() ||
           llvm::any_of(lateProperties, isNew) ||
           (!ownProperties.empty() &&
            !opName.compareOpProperties(reference(properties),
                                        op->getPropertiesStorage())) ||
           (!op->isRegistered() &&
            unregisteredProperties != propertiesOfUnregistered(op));
  }

  mlir::DictionaryAttr emptyDictionary() const {
    return prototype.emptyDictionary();
  }

  mlir::Region &addRegion() { return regions[regionCount++]; }

  Draft &draft;
  const mlir::OperationName opName;
  llvm::SmallVector<mlir::Value> operands;
  llvm::SmallVector<mlir::Type, 2> types;
  llvm::SmallVector<mlir::Block *, 0> successors;
  /// `b_Type` has given them.
  bool hasResultTypes = false;
  /// What its `b_Nsw` and `b_Nuw` have given so far.
  unsigned char wrapFlags = 0;
  /// Those that no property holds.
  mlir::NamedAttrList attributes;
  mlir::DictionaryAttr unregisteredProperties;
  /// Room for the regions that its parts give, and how many they have given.
  mlir::Region *regions = nullptr;
  unsigned regionCount = 0;
  /// Of the inherent attributes that have been set, and in the end of all.
  Form form;

private:
  static mlir::OperationName nameFor(Draft &draft, const Prototype &prototype) {
    if (const auto name = prototype.name(draft.context()))
      return *name;
    draft.decline(dialectIsNotLoaded);
    return draft.root->getName();
  }

  /// Null takes it away.
  void setInherent(unsigned index, mlir::Attribute value) {
    const mlir::StringAttr name = opName.getAttributeNames()[index];
    form.add(index);
    form.add(value.getAsOpaquePointer());
    if (prototype.functions.setProperty)
      prototype.functions.setProperty(writableProperties(), name, value);
    else if (properties)
      lateProperties.push_back({name, value});
    else if (value)
      attributes.set(name, value);
    else
      attributes.erase(name);
  }

  DAGMATCH_NOINLINE void takeRootsTypes() {
    for (unsigned i = 0; i < draft.root->getNumResults(); ++i)
      types.push_back(draft.convertedTypeOf(draft.root->getResult(i)));
  }

  DAGMATCH_COLD void takeRootsSuccessors(bool replacesRoot) {
    for (unsigned i = 0; replacesRoot && i < draft.root->getNumSuccessors();
         ++i)
      successors.push_back(draft.root->getSuccessor(i));
    if (successors.empty())
      draft.decline("a new op would lack its successors; give it b_Successors");
    for (mlir::Block *block : successors)
      draft.checkConvertible(*block);
  }

  DAGMATCH_INLINE void addRestToForm() {
    Form whole = form;
    whole.add(opName.getAsOpaquePointer());
    if (mlir::Operation *parent = draft.root->getParentOp())
      whole.add(parent->getName().getAsOpaquePointer());
    DAGMATCH_SHORT_LOOP
    for (const mlir::Value operand : operands)
      whole.add(operand.getType().getAsOpaquePointer());
    whole.add(dictionary().getAsOpaquePointer());
    DAGMATCH_SHORT_LOOP
    for (const mlir::Type type : types)
      whole.add(type.getAsOpaquePointer());
    form = whole;
  }

  DAGMATCH_NOINLINE void completeAnew(bool replacesRoot) {
    const NodeInfo &info = prototype.info();
    const int count =
        static_cast<int>(operands.size()) - prototype.extraOperands();
    if (count < info.minOperands || count > info.maxOperands)
      draft.decline("a new op would lack an operand, or have too many");
    if (LLVM_UNLIKELY(prototype.isTerminator(opName) ||
                      (replacesRoot && draft.root->getNumSuccessors())) &&
        !opName.hasTrait<mlir::OpTrait::ZeroSuccessors>() && successors.empty())
      takeRootsSuccessors(replacesRoot);
    if (draft.declined())
      return;
    // Properties get their defaults from the prototype.
    if (!properties && opName.isRegistered()) {
      const std::size_t given = attributes.getAttrs().size();
      opName.populateDefaultAttrs(attributes);
      // Its form would not bring them back.
      if (attributes.getAttrs().size() != given)
        standing = Standing::Untold;
    }
    const auto inferTypes = prototype.functions.inferTypes;
    if (!hasResultTypes && inferTypes &&
        !inferTypes(draft.context(), operands, dictionary(),
                    currentProperties(), types))
      draft.decline("the result type of a new op cannot be inferred");
    // Several roots may yet give it their types.
    if (types.empty())
      standing = Standing::Untold;
  }

  bool needsVerifier() const {
    return standing != Standing::Known && draft.attempt.rule.verify &&
           (opName.isRegistered() || regionCount > 0);
  }

  DAGMATCH_NOINLINE void finishUnknown(mlir::Operation *op) {
    if (unregisteredProperties)
      setLateProperties(op);
    for (unsigned i = 0; i < regionCount; ++i)
      op->getRegion(i).takeBody(regions[i]);
    if (draft.moves)
      for (Move &move : draft.moves->list)
        if (!move.taker && move.takerDraft == this)
          move.taker = op;
    draft.needsVerifier |= needsVerifier();
    draft.mayBuildEffect();
    if (standing == Standing::ToBeLearnt && types.size() == 1 &&
        prototype.alwaysGives(types.front()) && mlir::isMemoryEffectFree(op))
      draft.newForms.push_back({form, types.front()});
  }

  mlir::DictionaryAttr dictionary() const {
    return attributes.empty() ? prototype.emptyDictionary()
                              : attributes.getDictionary(draft.context());
  }

  /// Those that can be set only on an op.
  DAGMATCH_NOINLINE void setLateProperties(mlir::Operation *op) const {
    for (const LateProperty &late : lateProperties)
      op->setInherentAttr(late.name, late.value);
    if (!opName.isRegistered())
      static_cast<void>(
          op->setPropertiesFromAttribute(unregisteredProperties, nullptr));
  }

  PropertiesRef reference(void *storage) const {
    return propertiesAt(opName, storage);
  }

  /// Null only if the op has none.
  PropertiesRef currentProperties() {
    return reference(properties ? properties : writableProperties());
  }

  DAGMATCH_NOINLINE void *writableProperties() {
    if (const int size =
            ownProperties.empty() ? opName.getOpPropertyByteSize() : 0) {
      ownProperties.resize_for_overwrite(size / sizeof(std::int64_t) + 1);
      opName.initOpProperties(reference(ownProperties.data()),
                              reference(properties));
      properties = ownProperties.data();
    }
    return properties;
  }

  struct LateProperty {
    mlir::StringAttr name;
    mlir::Attribute value;
  };
  enum class Standing : unsigned char { Untold, ToBeLearnt, Known };

  const Prototype &prototype;
  Standing standing = Standing::Untold;
  /// The prototype's, until one is set.
  void *properties;
  llvm::SmallVector<std::int64_t> ownProperties;
  llvm::SmallVector<LateProperty, 2> lateProperties;
};

} // namespace dagmatch::detail
