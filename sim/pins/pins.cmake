# HDL that names every pin is made from a template and pins.def.
#
# A template's line with @pin@ in it is repeated for each pin. It may also hold:
#   @bits@ @digits@ @group@   the width, in bits and in hex digits, and the group
#   @range@ @type@            "[7:0] " or nothing for Verilog; the type for VHDL
#   @floating@                VHDL's value for a port that is left open
#   @optional@                whether there are cycles in which the pin does not matter
#   @,@ @;@ @&@               that sign, on all lines but the last
# Anywhere, @PIN_COUNT@, @PIN_BITS@ and @PIN_DIGITS@ are totals, and a name such as @PIN_BUS_READY@
# is that pin's number.

# Sets those variables for one line of pins.def.
macro(dotclock_pin_fields entry)
  string(REGEX MATCHALL "[A-Za-z0-9_]+" fields "${entry}")
  list(POP_FRONT fields keyword symbol pin bits group qualifier)
  math(EXPR top "${bits} - 1")
  math(EXPR digits "(${bits} + 3) / 4")
  if(bits EQUAL 1)
    set(range "")
    set(type std_logic)
    set(floating "'Z'")
  else()
    set(range "[${top}:0] ")
    set(type "std_logic_vector(${top} downto 0)")
    set(floating "(others => 'Z')")
  endif()
  set(optional true)
  if(qualifier STREQUAL symbol)
    set(optional false)
  endif()
endmacro()

function(dotclock_pin_template template output)
  set(list ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pins.def)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list} ${template})
  file(STRINGS ${list} entries REGEX "^PIN\\(")
  set(PIN_COUNT 0)
  set(PIN_BITS 0)
  set(PIN_DIGITS 0)
  foreach(entry IN LISTS entries)
    dotclock_pin_fields("${entry}")
    set(PIN_${symbol} ${PIN_COUNT})
    math(EXPR PIN_COUNT "${PIN_COUNT} + 1")
    math(EXPR PIN_BITS "${PIN_BITS} + ${bits}")
    math(EXPR PIN_DIGITS "${PIN_DIGITS} + ${digits}")
  endforeach()

  file(READ ${template} text)
  while(text MATCHES "\n[^\n]*@pin@[^\n]*")
    set(form "${CMAKE_MATCH_0}")
    set(lines "")
    foreach(entry IN LISTS entries)
      dotclock_pin_fields("${entry}")
      string(REGEX REPLACE "@([,;&])@" "\\1" lines "${lines}")
      string(CONFIGURE "${form}" line @ONLY)
      string(APPEND lines "${line}")
    endforeach()
    string(REGEX REPLACE " ?@[,;&]@" "" lines "${lines}")
    string(REPLACE "${form}\n" "${lines}\n" text "${text}")
  endwhile()
  file(CONFIGURE OUTPUT ${output} CONTENT "${text}" @ONLY)
endfunction()
