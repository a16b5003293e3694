"""msKPP's language for estimating a kernel's time, on ksan's cost table. See docs/mskpp.md."""

from typing import TYPE_CHECKING

from . import _instructions as _forms
from ._chip import Chip, Core
from ._errors import Error
from ._flags import set_flag, wait_flag
from ._instructions import mmad
from ._tensor import Tensor

vabs = _forms.Unary("vabs")
vcmp = _forms.Unary("vcmp")
vcopy = _forms.Unary("vcopy")
vexp = _forms.Unary("vexp")
vgather = _forms.Unary("vgather")
vgatherb = _forms.Unary("vgatherb")
vln = _forms.Unary("vln")
vnot = _forms.Unary("vnot")
vrec = _forms.Unary("vrec")
vrelu = _forms.Unary("vrelu")
vrsqrt = _forms.Unary("vrsqrt")
vshl = _forms.Unary("vshl")
vshr = _forms.Unary("vshr")
vsqrt = _forms.Unary("vsqrt")
vadd = _forms.Binary("vadd")
vaddrelu = _forms.Binary("vaddrelu")
vand = _forms.Binary("vand")
vcmpv = _forms.Binary("vcmpv")
vdiv = _forms.Binary("vdiv")
vmadd = _forms.Binary("vmadd")
vmaddrelu = _forms.Binary("vmaddrelu")
vmax = _forms.Binary("vmax")
vmin = _forms.Binary("vmin")
vmul = _forms.Binary("vmul")
vor = _forms.Binary("vor")
vsel = _forms.Binary("vsel")
vsub = _forms.Binary("vsub")
vsubrelu = _forms.Binary("vsubrelu")
vadds = _forms.WithScalar("vadds")
vcmpvs = _forms.WithScalar("vcmpvs")
vlrelu = _forms.WithScalar("vlrelu")
vmaxs = _forms.WithScalar("vmaxs")
vmins = _forms.WithScalar("vmins")
vmuls = _forms.WithScalar("vmuls")
vaxpy = _forms.Axpy("vaxpy")
vmla = _forms.MultiplyAdd("vmla")
vconv = _forms.Conversion("vconv")
vconv_deq = _forms.Conversion("vconv_deq")
vconv_vdeq = _forms.Conversion("vconv_vdeq")
vmulconv = _forms.BinaryConversion("vmulconv")
vaddreluconv = _forms.Narrowing("vaddreluconv")
vsubreluconv = _forms.Narrowing("vsubreluconv")
vcadd = _forms.Reduction("vcadd")
vcgadd = _forms.Reduction("vcgadd")
vcgmax = _forms.Reduction("vcgmax")
vcgmin = _forms.Reduction("vcgmin")
vcmax = _forms.Reduction("vcmax")
vcmin = _forms.Reduction("vcmin")
vcpadd = _forms.Reduction("vcpadd")
vbrcb = _forms.Broadcast("vbrcb")
vector_dup = _forms.Fill("vector_dup")
vreduce = _forms.Compaction("vreduce")
vreducev2 = _forms.Compaction("vreducev2")
vmrgsort = _forms.Merge("vmrgsort")
vbitsort = _forms.Sort("vbitsort")
vtranspose = _forms.Transposition("vtranspose")

__all__ = [
    "Chip", "Core", "Error", "Tensor", "mmad", "set_flag", "wait_flag", "vabs", "vadd", "vaddrelu",
    "vaddreluconv", "vadds", "vand", "vaxpy", "vbitsort", "vbrcb", "vcadd", "vcgadd", "vcgmax",
    "vcgmin", "vcmax", "vcmin", "vcmp", "vcmpv", "vcmpvs", "vconv", "vconv_deq", "vconv_vdeq",
    "vcopy", "vcpadd", "vdiv", "vector_dup", "vexp", "vgather", "vgatherb", "vln", "vlrelu",
    "vmadd", "vmaddrelu", "vmax", "vmaxs", "vmin", "vmins", "vmla", "vmrgsort", "vmul", "vmulconv",
    "vmuls", "vnot", "vor", "vrec", "vreduce", "vreducev2", "vrelu", "vrsqrt", "vsel", "vshl",
    "vshr", "vsqrt", "vsub", "vsubrelu", "vsubreluconv", "vtranspose",
]

if not TYPE_CHECKING:  # Or else a type checker would accept any name.
    def __getattr__(name):
        if name == "VecScope" or name.startswith("rv_v"):
            raise ImportError(f"mskpp.{name} is not modelled: it is the Ascend 950's register code")
        raise AttributeError(f"ksan's mskpp has no {name!r}")
