// What every matcher benchmark shares. A family, such as "round", has workloads
// and contenders; each contender runs on each workload of its family.
#pragma once

#include <mlir/IR/BuiltinOps.h>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// What a match found. Both are null on a miss.
struct Found {
  mlir::Value x = {}, y = {};
  bool operator==(const Found &) const = default;
};

struct Matcher {
  virtual ~Matcher() = default;
  virtual Found match(mlir::Operation *op) = 0;
  /// What is measured.
  virtual void matchAll(llvm::ArrayRef<mlir::Operation *> ops) = 0;
};

/// One indirect call an op, which keeps a contender from being inlined into the
/// loop or optimized away.
void callForEach(Matcher &matcher, llvm::ArrayRef<mlir::Operation *> ops);

struct Contender {
  std::string family, name;
  std::function<std::unique_ptr<Matcher>(mlir::MLIRContext *)> make;
};
std::vector<Contender> &contenders();

/// Registers a contender. `prepare` takes the context, outside the measurement,
/// and returns a function from an op to what was found.
struct Enter {
  template <typename Prepare>
  Enter(const char *family, const char *name, Prepare prepare) {
    struct Prepared final : Matcher {
      Prepared(Prepare prepare, mlir::MLIRContext *context)
          : function(prepare(context)) {}
      Found match(mlir::Operation *op) override { return function(op); }
      void matchAll(llvm::ArrayRef<mlir::Operation *> ops) override {
        if constexpr (requires { function.applyToEach(ops); })
          function.applyToEach(ops);
        else
          callForEach(*this, ops);
      }
      std::invoke_result_t<Prepare, mlir::MLIRContext *> function;
    };
    contenders().push_back({family, name, [=](mlir::MLIRContext *context) {
                              return std::make_unique<Prepared>(prepare,
                                                                context);
                            }});
  }
};

/// A `prepare` for a function that needs none.
template <Found (*function)(mlir::Operation *)>
constexpr auto stateless = [](mlir::MLIRContext *) {
  return [](mlir::Operation *op) { return function(op); };
};

struct Workload {
  std::string name;
  std::vector<mlir::Operation *> ops = {};
  /// The right answer for each op, known from how the op was made.
  std::vector<Found> expected = {};
  /// Otherwise the workload only checks the answers.
  bool measured = true;
};

/// Makes the workloads of a family from its input. Each program defines this.
std::vector<Workload> makeWorkloads(mlir::ModuleOp input);

} // namespace bench
