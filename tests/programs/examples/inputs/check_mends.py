"""Usage: check_mends.py PAGE TABLE_OF_KINDS SUPPORT_FOLDER"""

import json
import re
import subprocess
import sys
from pathlib import Path

KERNEL = """
__global__ __mix__(0, 1) void kernel_{number}(GM_ADDR x_address, GM_ADDR y_address) {{
  GlobalTensor<float> x = Gm(x_address), y = Gm(y_address);
  LocalTensor<float> a = Ub(8), b = Ub(9);
{code}
}}
void example_{number}(const Twins& twins) {{
  twins.Run([&](uint8_t* x, uint8_t* y) {{
    kernel_{number}<<<{blocks}, nullptr, twins.stream>>>(x, y);
  }});
}}
"""
HOST = "void example_{number}(const Twins&) {{\n{code}\n}}\n"
PROGRAM = """
#include <pto/pto-inst.hpp>
#include "twins.h"
using namespace AscendC;
using namespace test;
{examples}
int main(int argc, char** argv) {{
  void (*const examples[])(const Twins&) = {{{names}}};
  examples[std::atoi(argv[2])](Twins(argc, argv));
}}
"""

page, table, support = sys.argv[1:]
examples = re.findall(r"^### (\S+)\n\n(.*?)```diff\n(.*?)```", Path(page).read_text(), re.M | re.S)
ids = re.findall(r'"([a-z-]+)",\s+"(?:any|[a-z]+check)"', Path(table).read_text())
assert sorted(name for name, _, _ in examples) == sorted(set(ids))

for form, left_out in ("faulty", "+"), ("mended", "-"):
    functions = [
        (HOST if text.startswith("On the host") else KERNEL).format(
            number=number, blocks=2 if text.startswith("In two blocks") else 1,
            code="\n".join(line[1:] for line in diff.splitlines() if line[0] != left_out))
        for number, (_, text, diff) in enumerate(examples)]
    Path(f"{form}.asc").write_text(PROGRAM.format(
        examples="".join(functions), names=", ".join(f"example_{n}" for n in range(len(examples)))))
    subprocess.run(["ksan-cc", "-sanitizer", f"-I{support}", f"{form}.asc", "-o", form], check=True)

    for number, (name, text, _) in enumerate(examples):
        flags = re.findall(r"`(--\S+)`", text)
        run = subprocess.run(
            ["ksan", "--tool=all", *flags, "--json=report.json", "--", f"./{form}", form,
             str(number)], stdout=subprocess.PIPE, text=True)
        found = [entry["id"] for entry in json.loads(Path("report.json").read_text())["findings"]]
        is_right = name in found if form == "faulty" else not found and run.returncode == 0
        assert is_right, f"{name}, {form}: {found}\n{run.stdout}"
