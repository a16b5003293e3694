# What checked processes link. It stays light: no LLVM, no logging library.
add_library(ksan_findings STATIC ancestry.cpp channel.cpp finding.cpp socket.cpp wire.cpp)
set_target_properties(ksan_findings PROPERTIES
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

# The HTML page's style sheet and script are compiled in.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/script.js html/style.css)
file(READ html/script.js script)
file(READ html/style.css style_sheet)
configure_file(html/assets.h.in generated/report/html/assets.h @ONLY)

# What the ksan command links.
add_library(ksan_report STATIC
  collector.cpp files.cpp json_reader.cpp json_writer.cpp junit.cpp names.cpp page.cpp
  report.cpp sarif.cpp
  source_tree.cpp stacks.cpp summary.cpp suppressions.cpp symbolizer.cpp text.cpp verdict.cpp
  html/card.cpp html/document.cpp html/excerpts.cpp html/labels.cpp html/map_figure.cpp
  html/markup.cpp html/timeline_figure.cpp html/words.cpp)
target_include_directories(ksan_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
target_include_directories(ksan_report SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(ksan_report PUBLIC KSAN_VERSION="${PROJECT_VERSION}")
target_link_libraries(ksan_report
  PUBLIC ksan_findings fmt::fmt
  PRIVATE LLVM nlohmann_json::nlohmann_json)
