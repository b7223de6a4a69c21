// Prints an idiom as Graphviz, or with no argument, each as text:
//
//   build/bin/example-draw_idioms round | dot -Tsvg > docs/images/round.svg
#include <dagmatch/idioms/attention.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>
#include <dagmatch/pattern/graphviz.hpp>

using namespace dagmatch;

int main(int argc, char **argv) {
  const llvm::StringRef wanted = argc > 1 ? argv[1] : "";
  bool found = wanted.empty();
  const auto show = [&](llvm::StringRef name, const PatternLike auto &idiom) {
    if (wanted.empty())
      llvm::outs() << name << ": " << toText(idiom) << '\n';
    if (wanted == name)
      llvm::outs() << toGraphviz(idiom);
    found |= wanted == name;
  };
  show("round", idioms::roundToEven);
  show("floor-mod", idioms::floorMod);
  show("floor-div", idioms::floatFloorDiv);
  show("softmax", idioms::ml::softmax);
  show("attention", idioms::ml::attention);
  if (!found)
    llvm::errs() << "error: name one of round, floor-mod, floor-div, softmax "
                    "and attention\n";
  return found ? 0 : 1;
}
