# The paths under which programs include one call of the advanced API, or its tiling. Each stands for
# the header that has them all.
function(ksan_forward header)
  foreach(path IN LISTS ARGN)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/${path}
      CONTENT "#pragma once\n\n#include \"${header}\"\n")
  endforeach()
endfunction()

set(activation geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmax softmaxflash
  softmaxflashv2 softmaxflashv3 softmaxgrad swiglu swish)
set(filter dropout)
set(index arithprogression)
set(math acos acosh asin asinh atan atanh axpy ceil clamp cos cosh cumsum digamma erf erfc exp floor
  fmod frac lgamma log power round sign sin sinh tan tanh trunc xor)
set(normalization batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize
  rmsnorm welfordfinalize)
set(pad broadcast pad)
set(quantization ascend_antiquant ascend_dequant ascend_quant)
set(reduce mean reduce reduce_xor_sum sum)
set(select selectwithbytesmask)
set(sort sort topk)
set(transpose confusion_transpose transdata)

foreach(family IN ITEMS activation filter index math normalization pad quantization reduce select sort
    transpose)
  foreach(call IN LISTS ${family})
    foreach(root IN ITEMS adv_api lib)
      set(folder ${root}/${family})
      ksan_forward(kernel_operator.h ${folder}/${call}.h ${folder}/kernel_operator_${call}_intf.h)
      ksan_forward(tiling/tiling_api.h ${folder}/${call}_tiling.h)
    endforeach()
  endforeach()
endforeach()

ksan_forward(kernel_operator.h adv_api/kernel_api.h lib/kernel_api.h
  lib/sigmoid/kernel_operator_sigmoid_intf.h)
ksan_forward(tiling/tiling_api.h adv_api/tiling_api.h lib/tiling_api.h
  tiling/broadcast/broadcast_tiling.h)
