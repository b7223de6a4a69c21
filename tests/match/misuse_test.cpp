// Mistakes that compile, and must not give a wrong answer in silence.
#include "support/ir.hpp"

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

using namespace dagmatch;
using test::Ir;

TEST_CASE("a guard that returns a string declines with that reason") {
  const Ir ir(R"(%op = "t.op"() : () -> i32)");
  constexpr auto guarded = m_Op<"t.op">().where(
      [](mlir::Operation *) -> Verdict { return "bad rank"; }, rootOp);
  CHECK_FALSE(guarded.match(ir["op"]));
  CHECK(guarded.explain(ir["op"])->reason == "bad rank");
  CHECK_FALSE(Declinable<bool>("bad rank").has_value());
  // Any other pointer still says whether it is null.
  CHECK(Verdict(ir["op"]));
  CHECK_FALSE(Verdict(ir["op"]->getNextNode()));
}

#ifndef NDEBUG
TEST_CASE("a bound matcher asserts on an op of another context") {
  Ir home(R"(%op = "t.op"() : () -> i32)"),
      away(R"(%op = "t.op"() : () -> i32)");
  const auto bound = m_Op<"t.op">().bind(&home.context);
  CHECK(bound.match(home["op"]));
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    std::signal(SIGABRT, SIG_DFL);
    bound.match(away["op"]);
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT));
}
#endif
