// Finds the functions under an op, and what else it holds.
#pragma once

#include "dagmatch/check/validation.hpp"
#include "dagmatch/detail/check/validate/op_kind.hpp"

#include <llvm/ADT/MapVector.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Interfaces/FunctionInterfaces.h>

namespace dagmatch::check::detail {

inline bool isDefinedFunction(mlir::Operation *op) {
  auto function = llvm::dyn_cast<mlir::FunctionOpInterface>(op);
  return function && !function.isExternal();
}

/// Such as "@inner::@f", for a symbol that is `top` or is under it.
inline std::string pathOf(mlir::Operation *op, mlir::Operation *top) {
  std::string path;
  do {
    if (auto name = findAttr<mlir::StringAttr>(op, "sym_name"))
      path = printed(mlir::FlatSymbolRefAttr::get(name)) +
             (path.empty() ? "" : "::") + path;
  } while (op != top && (op = op->getParentOp()) != top);
  return path;
}

/// The ops at or under `scope`, with their paths from `top`.
struct Contents {
  Contents(mlir::Operation *scope, mlir::Operation *top) {
    llvm::StringMap<int> uses;
    scope->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      if (!isDefinedFunction(op)) {
        if (!op->hasTrait<mlir::OpTrait::SymbolTable>())
          others.push_back(op);
        return mlir::WalkResult::advance();
      }
      // Modules need no names.
      std::string path = pathOf(op, top);
      if (const int count = ++uses[path]; count > 1)
        path += " (" + std::to_string(count) + ")";
      functions[path] = op;
      return mlir::WalkResult::skip();
    });
  }

  /// Equal for modules whose globals, declarations and loose ops are.
  std::vector<std::pair<OpKind, std::vector<std::size_t>>> rest() const {
    std::vector<std::pair<OpKind, std::vector<std::size_t>>> all;
    llvm::DenseMap<mlir::Value, std::size_t> numbers;
    const auto number = [&](mlir::Value value) {
      return numbers.try_emplace(value, numbers.size()).first->second;
    };
    for (mlir::Operation *op : others) {
      all.emplace_back(kindOf(op), 0);
      llvm::for_each(op->getResults(), number);
      for (mlir::Region &region : op->getRegions())
        for (mlir::Block &block : region)
          llvm::for_each(block.getArguments(), number);
      for (const mlir::Value operand : op->getOperands())
        all.back().second.push_back(number(operand));
    }
    return all;
  }

  llvm::MapVector<std::string, mlir::Operation *, llvm::StringMap<unsigned>>
      functions;
  std::vector<mlir::Operation *> others;
};

inline std::string placeOf(mlir::Operation *op) {
  auto place = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
  return place && place.getLine() > 0
             ? llvm::formatv("{0}:{1}:{2}", place.getFilename().getValue(),
                             place.getLine(), place.getColumn())
                   .str()
             : "";
}

/// The verifier's first message, if it has one.
inline std::optional<std::string> faultOf(mlir::Operation *op) {
  std::string message;
  const mlir::ScopedDiagnosticHandler handler(
      op->getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (message.empty())
          message = diagnostic.str();
      });
  return mlir::failed(mlir::verify(op)) ? std::optional(message) : std::nullopt;
}

inline std::size_t countOps(mlir::Operation *top) {
  std::size_t count = 0;
  top->walk([&](mlir::Operation *) { ++count; });
  return count;
}

} // namespace dagmatch::check::detail
