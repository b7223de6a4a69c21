// Properties and enums that are not stored as plain attributes.
#include "support/ir.hpp"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

using namespace dagmatch;
using test::Ir;

namespace {

/// Matches with and without a context, which must agree.
bool matches(const auto &pattern, mlir::Operation *op) {
  const bool matched = static_cast<bool>(pattern.match(op));
  CHECK(static_cast<bool>(pattern.bind(op->getContext()).match(op)) == matched);
  return matched;
}

template <auto Case>
constexpr auto overflow = m_Attr<"overflowFlags">(m_Enum<Case>());

} // namespace

TEST_CASE("m_Attr and m_NoAttr see a native property") {
  const Ir ir = Ir::with<mlir::LLVM::LLVMDialect>(R"(
    %a = "t.in"() : () -> i32
    %exact = llvm.mul %a, %a overflow<nsw> : i32
    %plain = llvm.mul %a, %a : i32)");
  CHECK_FALSE(matches(m_NoAttr<"overflowFlags">(), ir["exact"]));
  CHECK(matches(m_NoAttr<"other">(), ir["exact"]));
  constexpr auto noSignedWrap = overflow<mlir::LLVM::IntegerOverflowFlags::nsw>;
  CHECK(matches(noSignedWrap, ir["exact"]));
  CHECK_FALSE(matches(noSignedWrap, ir["plain"]));
}

TEST_CASE("m_Enum matches a dialect's enum attribute by equality") {
  const Ir ir(R"(
    %a = "t.in"() : () -> i32
    %none = arith.addi %a, %a : i32
    %nsw = arith.addi %a, %a overflow<nsw> : i32
    %nuw = arith.addi %a, %a overflow<nuw> : i32
    %both = arith.addi %a, %a overflow<nsw, nuw> : i32)");
  using enum mlir::arith::IntegerOverflowFlags;
  for (const std::string &name :
       std::vector<std::string>{"none", "nsw", "nuw", "both"}) {
    CHECK(matches(overflow<none>, ir[name]) == (name == "none"));
    CHECK(matches(overflow<nsw>, ir[name]) == (name == "nsw"));
    CHECK(matches(overflow<nuw>, ir[name]) == (name == "nuw"));
    CHECK(matches(overflow<nsw | nuw>, ir[name]) == (name == "both"));
  }
}
