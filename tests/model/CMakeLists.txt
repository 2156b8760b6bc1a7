set(sources main.c bus.c enables.c fetches.c helpers.c host.c spans.c timing.c variants.c)

add_executable(test-model ${sources})
target_link_libraries(test-model PRIVATE dotclock_model PkgConfig::CMOCKA)
add_test(NAME model COMMAND test-model)

# Built from the model's sources, and without AVX2, so this also runs the portable code.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(test-model-sanitized ${sources} ../../model/ppu.c ../../model/variants.c)
target_include_directories(test-model-sanitized PRIVATE ../../model/include)
target_compile_definitions(test-model-sanitized PRIVATE DOTCLOCK_SMALL DOTCLOCK_NO_AVX2 SPAN_SEEDS=12)
target_compile_options(test-model-sanitized PRIVATE -O1 -g ${sanitizers})
target_link_options(test-model-sanitized PRIVATE ${sanitizers})
target_link_libraries(test-model-sanitized PRIVATE PkgConfig::CMOCKA)
add_test(NAME model-sanitized COMMAND test-model-sanitized)

add_executable(host-example host_example.c)
target_link_libraries(host-example PRIVATE dotclock_model)
dotclock_script_test(model-host-example host_example.sh $<TARGET_FILE:host-example>)
