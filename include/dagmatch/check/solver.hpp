// Runs an SMT solver as a subprocess, so that nothing links one.
#pragma once

#include "dagmatch/detail/check/terms/smt.hpp"

#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/SHA256.h>

namespace dagmatch::check {

/// The SMT solver that a `Prover` runs as a subprocess.
struct Solver {
  /// The path of z3 or cvc5, or a name to look for in `PATH`. Where z3 runs out
  /// of time on integers, the cvc5 in `PATH` is asked too, if there is one.
  std::string program =
      llvm::sys::Process::GetEnv("DAGMATCH_SOLVER").value_or("z3");
  /// For each query. With 0 there is no limit.
  unsigned seconds = 10;
  /// A folder in which answers are kept, so that a later run asks only what has
  /// changed. Empty for none.
  std::string cache =
      llvm::sys::Process::GetEnv("DAGMATCH_SOLVER_CACHE").value_or("");
};

namespace detail {

struct Answer {
  enum class Kind : std::uint8_t { Unknown, Satisfiable, Unsatisfiable };
  Kind kind = Kind::Unknown;
  /// The model, or why the answer is unknown.
  std::string text;
  bool isOutOfTime = false;

  /// Gives the variables of `query` their values. One that the model leaves out
  /// may have any, and keeps its own.
  void load(const Query &query) const {
    for (auto [i, variable] : llvm::enumerate(query.variables)) {
      const std::string start = "(define-fun v" + std::to_string(i) + " ";
      llvm::StringRef value =
          llvm::StringRef(text).split(start).second.split('#').second;
      const unsigned radix = value.starts_with("x") ? 16 : 2;
      llvm::APInt bits;
      if (!value.substr(1)
               .take_while(llvm::isHexDigit)
               .getAsInteger(radix, bits))
        variable->bits = bits.zextOrTrunc(variable->width());
    }
  }
};

/// Only a solver that exits normally, and says just `unsat`, has proved a
/// thing.
inline Answer readAnswer(const std::string &program, int status,
                         llvm::StringRef output) {
  const llvm::StringRef first = output.ltrim().split('\n').first.rtrim();
  if (status == 0 && output.trim() == "unsat")
    return {Answer::Kind::Unsatisfiable, ""};
  if (status == 0 && first == "sat")
    return {Answer::Kind::Satisfiable, output.str()};
  return {Answer::Kind::Unknown,
          llvm::formatv("{0} exited with status {1} and said '{2}'", program,
                        status, output.trim().take_front(200))};
}

inline Answer runSolver(const Solver &solver, const Query &query) {
  namespace fs = llvm::sys::fs;
  const auto unknown = [](const llvm::Twine &reason) {
    return Answer{Answer::Kind::Unknown, reason.str()};
  };
  if (solver.program.empty())
    return unknown("no solver is named");
  const llvm::ErrorOr<std::string> path =
      llvm::sys::findProgramByName(solver.program);
  if (!path)
    return unknown("there is no solver '" + solver.program +
                   "'; install z3, or set DAGMATCH_SOLVER");

  llvm::SmallString<128> input, output;
  std::error_code error = fs::createTemporaryFile("dagmatch", "smt2", input);
  const llvm::FileRemover removeInput(input, !error);
  if (!error)
    error = fs::createTemporaryFile("dagmatch", "txt", output);
  const llvm::FileRemover removeOutput(output, !error);
  if (!error) {
    llvm::raw_fd_ostream file(input, error);
    if (!error) {
      (file << query.text).flush();
      error = file.error();
      file.clear_error();
    }
  }
  if (error)
    return unknown("the query cannot be written: " + error.message());

  const std::string name = llvm::sys::path::filename(*path).str();
  // The solver gets a later limit of its own, in case this process is killed.
  const bool isCvc5 = llvm::StringRef(name).contains("cvc5");
  const std::string limit =
      (isCvc5 ? "--tlimit=" : "-T:") +
      std::to_string(std::uint64_t(solver.seconds) * (isCvc5 ? 2000 : 2));
  llvm::SmallVector<llvm::StringRef> arguments = {
      *path, isCvc5 ? "--dump-models" : "-model", input};
  // As integers, it gets through wide products and quotients that z3 does not.
  if (isCvc5)
    arguments.push_back(query.isIntegerArithmetic ? "--solve-bv-as-int=sum"
                                                  : "--fp-exp");
  // z3 would write out x to the 2^63 as one product of that many factors.
  else if (query.hasPowers)
    arguments.push_back("rewriter.flat=false");
  if (solver.seconds > 0)
    arguments.push_back(limit);
  std::string failure;
  const int status =
      llvm::sys::ExecuteAndWait(*path, arguments, std::nullopt,
                                {llvm::StringRef(), output.str(), output.str()},
                                solver.seconds, /*MemoryLimit=*/0, &failure);
  if (llvm::StringRef(failure).contains("timed out"))
    return {Answer::Kind::Unknown,
            name + " gave no answer in " + std::to_string(solver.seconds) +
                " s",
            true};
  if (status < 0)
    return unknown(name + " failed: " + failure);
  const auto said = llvm::MemoryBuffer::getFile(output);
  return readAnswer(name, status, said ? (*said)->getBuffer() : "");
}

inline Answer runSolvers(const Solver &solver, const Query &query) {
  const Answer first = runSolver(solver, query);
  if (!first.isOutOfTime || !query.isIntegerArithmetic ||
      llvm::sys::path::filename(solver.program) != "z3")
    return first;
  const Answer second = runSolver({"cvc5", solver.seconds}, query);
  return second.kind == Answer::Kind::Unknown ? first : second;
}

/// A file holds the answer's kind as one digit, and then its text.
inline Answer runOrRecall(const Solver &solver, const Query &query) {
  if (solver.cache.empty())
    return runSolvers(solver, query);
  const std::string question = llvm::formatv("{0}\n{1}\n{2}", solver.program,
                                             solver.seconds, query.text);
  const std::string path =
      solver.cache + "/" +
      llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(question)));
  if (const auto file = llvm::MemoryBuffer::getFile(path))
    if (const llvm::StringRef kept = (*file)->getBuffer();
        kept == "2" || kept.starts_with("1") || kept.starts_with("0"))
      return {static_cast<Answer::Kind>(kept[0] - '0'),
              kept.drop_front().str()};
  const Answer answer = runSolvers(solver, query);
  // An answer that cannot be kept is only asked for again.
  if ((answer.kind != Answer::Kind::Unknown || answer.isOutOfTime) &&
      !llvm::sys::fs::create_directories(solver.cache))
    llvm::consumeError(
        llvm::writeToOutput(path, [&](llvm::raw_ostream &stream) {
          stream << static_cast<int>(answer.kind) << answer.text;
          return llvm::Error::success();
        }));
  return answer;
}

/// Asks each question once: the rules and types of a set have many in common.
class Oracle {
public:
  Answer ask(const Solver &solver, const Query &query) {
    if (query.isUnwritable)
      return {Answer::Kind::Unknown, "SMT-LIB does not have this float format"};
    const auto [entry, isNew] =
        answers.try_emplace({solver.program, solver.seconds, query.text});
    if (isNew)
      entry->second = runOrRecall(solver, query);
    failures += entry->second.kind == Answer::Kind::Unknown;
    return entry->second;
  }

  std::size_t queries() const { return answers.size(); }
  /// How often it has had no answer to give.
  std::size_t failures = 0;

private:
  std::map<std::tuple<std::string, unsigned, std::string>, Answer> answers;
};

} // namespace detail
} // namespace dagmatch::check
