// Moves a match into a function of its own.
#pragma once

#include "dagmatch/detail/graphs/roles.hpp"
#include "dagmatch/detail/replace/commit.hpp"
#include "dagmatch/replace/builders.hpp"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/StringMap.h"

#include "llvm/Support/SaveAndRestore.h"

namespace dagmatch {
namespace detail {
template <Name Attribute>
struct OutlinePart;
} // namespace detail

/// The functions that `b_Outline` has made. Equal matches share one. Use it on
/// one thread, and only while nothing else adds or erases symbols.
class Outliner {
public:
  /// The unit attribute of each such function. Nothing is outlined from one.
  static constexpr llvm::StringLiteral mark = "dagmatch.outlined";

private:
  template <Name>
  friend struct detail::OutlinePart;

  /// A function that enters its module only if the rule fires.
  struct Pending {
    mlir::OwningOpRef<mlir::func::FuncOp> function;
    mlir::Operation *module = nullptr;
    std::string signature;
  };

  /// Returns the function's name, or null if the draft has declined. If there
  /// is none like it yet, `pending` gets it.
  mlir::StringAttr outline(detail::OpDraft &call, llvm::StringRef stem,
                           detail::Rows rows,
                           llvm::ArrayRef<mlir::Operation *> roots,
                           Pending &pending) {
    detail::Draft &draft = call.draft;
    if (rehearsing) {
      rehearsing->judge(call);
      draft.decline("it was only a rehearsal");
      return {};
    }
    draft.checkUsable(call.operands);
    mlir::Operation *module = moduleFor(draft);
    if (draft.declined())
      return {};
    detail::Slice slice(draft, rows, call.operands, roots);
    if (draft.declined())
      return {};
    call.operands = slice.inputs;
    mlir::OwningOpRef<mlir::func::FuncOp> function;
    if (slice.mayMixRoles()) {
      function = build(slice, draft.location());
      detail::RoleSearch search(call, slice, function->front());
      const llvm::SaveAndRestore during(rehearsing, &search);
      search.run(slice.signature);
    }
    if (draft.declined())
      return {};
    slice.signature.push_back(reinterpret_cast<std::uintptr_t>(module));
    slice.signature.push_back(llvm::hash_value(stem));
    const llvm::StringRef signature(
        reinterpret_cast<const char *>(slice.signature.data()),
        slice.signature.size_in_bytes());
    if (const mlir::StringAttr name = names.lookup(signature))
      return name;
    if (!function)
      function = build(slice, draft.location());
    function->setSymName(freeName(module, stem));
    pending = {std::move(function), module, signature.str()};
    return pending.function->getSymNameAttr();
  }

  static mlir::Operation *moduleFor(detail::Draft &draft) {
    if (draft.conversion)
      draft.decline(
          "dialect conversion could not take back an outlined function");
    if (!draft.context()->getLoadedDialect<mlir::func::FuncDialect>())
      draft.decline(detail::dialectIsNotLoaded);
    mlir::Operation *op = draft.root;
    while ((op = op->getParentOp()) &&
           !op->hasTrait<mlir::OpTrait::SymbolTable>())
      if (op->getDiscardableAttr(mark))
        draft.decline("the root is in an outlined function already");
    if (!op)
      draft.decline("the root is in no module");
    return op;
  }

  std::string freeName(mlir::Operation *module, llvm::StringRef stem) {
    const mlir::SymbolTable &table = tables.getSymbolTable(module);
    for (unsigned &count = counts[stem];; ++count)
      if (std::string name = (stem + "." + llvm::Twine(count)).str();
          !table.lookup(name))
        return name;
  }

  static mlir::func::FuncOp build(const detail::Slice &slice,
                                  mlir::Location location) {
    mlir::OpBuilder builder(location.getContext());
    const mlir::TypeRange inputs = mlir::ValueRange(slice.inputs).getTypes();
    auto function = mlir::func::FuncOp::create(
        location, "", builder.getFunctionType(inputs, {}));
    function.setPrivate();
    function->setDiscardableAttr(mark, builder.getUnitAttr());
    mlir::Block &body = *function.addEntryBlock();
    const auto results = slice.cloneInto(body);
    mlir::OperationState end(location,
                             mlir::func::ReturnOp::getOperationName());
    end.addOperands(results);
    body.push_back(mlir::Operation::create(end));
    function.setFunctionType(
        builder.getFunctionType(inputs, body.back().getOperandTypes()));
    return function;
  }

  void insert(Pending &pending, mlir::PatternRewriter &rewriter) {
    mlir::func::FuncOp function = pending.function.release();
    tables.getSymbolTable(pending.module).insert(function);
    names[pending.signature] = function.getSymNameAttr();
    if (mlir::OpBuilder::Listener *listener = rewriter.getListener()) {
      listener->notifyOperationInserted(function, {});
      detail::notifyOfContents(*listener, function);
    }
  }

  mlir::SymbolTableCollection tables;
  detail::RoleSearch *rehearsing = nullptr;
  /// By the signature of their slice.
  llvm::StringMap<mlir::StringAttr> names;
  llvm::StringMap<unsigned> counts;
};

namespace detail {

template <Name Attribute>
struct OutlinePart : PartHead<"b_Outline", Attribute,
                              NamesAttribute | MayDecline | HasEpilogue> {
  /// It needs all of the op's operands.
  static constexpr bool runsLast = true;

  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &functions,
                    const auto &stem) {
    Outliner *outliner = evaluate(functions);
    Outliner::Pending pending;
    const mlir::StringAttr name = outliner->outline(
        op, evaluate(stem), evaluate.rows, evaluate.roots(), pending);
    if (!name)
      return;
    op.setAttribute(Attribute.text, mlir::FlatSymbolRefAttr::get(name));
    op.moveToProperties(Attribute.text);
    if (pending.function)
      evaluate.afterCommit([outliner, pending = std::move(pending)](
                               mlir::PatternRewriter &rewriter) mutable {
        outliner->insert(pending, rewriter);
      });
  }
};

} // namespace detail

/// Part: an attribute that names a private function, `stem` and a number, which
/// computes the roots' results from the op's operands with copies of the
/// matched ops. Where those have dynamic shapes, the op gets the sizes that
/// they need as further operands.
///
///     b_Op<func::CallOp>(x, y, b_Outline<"callee">(outliner, "fused"))
template <Name Attribute>
constexpr auto b_Outline(Outliner &outliner, const char *stem) {
  using Part = detail::OutlinePart<Attribute>;
  return detail::Build<Part, Outliner *, const char *>(
      Part(), detail::asArgument(&outliner), detail::asArgument(stem));
}

} // namespace dagmatch
