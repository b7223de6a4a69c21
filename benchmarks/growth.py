"""Measures each pass of dagmatch-opt on a long chain, and on one ten times as long.

Each link is forwarded or removed, and has a second user. A driver that moved the uses
gathered so far at each step would take a hundred times as long.
"""

import resource
import subprocess
from collections.abc import Callable
from pathlib import Path

from matchers import Results

LENGTHS = (5_000, 50_000)
TENSOR = "tensor<4xi32>"


def chain(link: str) -> Callable[[int], str]:
    """`link` defines $y from $x. $i makes its other names unique."""

    def program(length: int) -> str:
        lines = [f"func.func @main(%v0: {TENSOR}) {{"]
        for i in range(length):
            step = link.replace("$x", f"%v{i}").replace("$y", f"%v{i + 1}").replace("$i", str(i))
            lines += [step, f'"test.use"(%v{i + 1}) : ($T) -> ()']
        return "\n".join([*lines, "return", "}\n"]).replace("$T", TENSOR)

    return program


def graph(body: str) -> Callable[[int], str]:
    """A chain of islands, each of which yields the $y of `body`."""
    island = f"""$y, %control$i = "tf_executor.island"() ({{
      {body.replace("$y", "%inner")}
      "tf_executor.yield"(%inner) : ($T) -> ()
    }}) : () -> ($T, !tf_executor.control)"""

    def program(length: int) -> str:
        nodes = [
            island.replace("$x", f"%v{i}").replace("$y", f"%v{i + 1}").replace("$i", str(i))
            for i in range(length)
        ]
        head = [f"func.func @main(%v0: {TENSOR}) {{", '%out = "tf_executor.graph"() ({']
        tail = [f'"tf_executor.fetch"(%v{length}) : ($T) -> ()', "}) : () -> $T", "return", "}\n"]
        return "\n".join([*head, *nodes, *tail]).replace("$T", TENSOR)

    return program


LOOP = """$y = "tfl.while"($x) ({
^bb0(%a: $T):
  %go = "tf.Go"() : () -> tensor<i1>
  "tfl.yield"(%go) : (tensor<i1>) -> ()
}, {
^bb0(%a: $T):
  "tfl.yield"(%a) : ($T) -> ()
}) : ($T) -> $T"""
FLOOR_DIV = """%zero$i = arith.constant dense<0> : $T
%last$i = arith.constant dense<-1> : $T
%q$i = arith.divsi $x, %v0 : $T
%p$i = arith.muli %q$i, %v0 : $T
%inexact$i = arith.cmpi ne, $x, %p$i : $T
%a$i = arith.cmpi slt, $x, %zero$i : $T
%b$i = arith.cmpi slt, %v0, %zero$i : $T
%differ$i = arith.cmpi ne, %a$i, %b$i : tensor<4xi1>
%fix$i = arith.andi %inexact$i, %differ$i : tensor<4xi1>
%lower$i = arith.addi %q$i, %last$i : $T
$y = arith.select %fix$i, %lower$i, %q$i : tensor<4xi1>, $T"""
SUM = "%c$i = arith.constant dense<3> : $T\n$y = arith.addi $x, %c$i : $T"
TRANSPOSE = '$y = "stablehlo.transpose"($x) {permutation = array<i64: 0>} : ($T) -> $T'
TWO_OPS = '%t = "tf.Neg"($x) : ($T) -> $T\n$y = "tf.Neg"(%t) : ($T) -> $T'
PARALLEL = """$y = "tf_device.parallel_execute"() ({
  "tf_device.return"($x) : ($T) -> ()
}) : () -> $T"""
REPLICATE = """$y = "tf_device.replicate"() ({
  "tf_device.return"($x) : ($T) -> ()
}) {n = 1 : i32} : () -> $T"""

CHAINS = {
    "reshapes": ("legalize-hlo-to-tf", chain('$y = "stablehlo.reshape"($x) : ($T) -> $T')),
    "converts": ("legalize-hlo-to-tf", chain('$y = "stablehlo.convert"($x) : ($T) -> $T')),
    "loops": ("legalize-tf-while=prune", chain(LOOP)),
    "casts": ("fold-casts", chain("$y = tensor.cast $x : $T to $T")),
    "divisions": ("raise-arith-idioms", chain(FLOOR_DIV)),
    "sums": ("simplify-arith", chain(SUM)),
    "transposes": ("simplify-hlo", chain(TRANSPOSE)),
    "islands": ("tf-executor-to-functional", graph(TWO_OPS)),
    "pairs": ("tf-break-up-islands", graph(TWO_OPS)),
    "regions": ("tf-parallel-execute-to-islands", graph(PARALLEL)),
    "replicas": ("tf-replicate-to-islands", graph(REPLICATE)),
}


def seconds(command: list[str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(command, check=True)
    return spent() - before


def measure(build: Path, repeat: int) -> Results:
    results: Results = {}
    source, output = build / "chain.mlir", build / "chain.out.mlir"
    for name, (flag, program) in CHAINS.items():
        row = results[f"growth/{flag}/{name}"] = {}
        for length in LENGTHS:
            source.write_text(program(length))
            command = [str(build / "bin/dagmatch-opt"), f"--{flag}", str(source), "-o", str(output)]
            row[f"s for {length:,}"] = round(min(seconds(command) for _ in range(repeat)), 2)
    return results
