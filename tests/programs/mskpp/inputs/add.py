"""One tile of z = x + y, on the chip that the environment names."""
import os

from mskpp import Chip, Tensor, vadd

with Chip("Ascend" + os.environ["CHIP"]) as chip:
    chip.enable_trace()
    chip.enable_metrics()
    gm_x, gm_y, gm_z = (Tensor("GM", "FP16", [32, 48], format="ND") for _ in range(3))
    x, y = Tensor("UB"), Tensor("UB")
    x.load(gm_x)
    y.load(gm_y)
    gm_z.load(vadd(x, y, Tensor("UB"))()[0])
