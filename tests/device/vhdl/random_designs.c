/* random-designs SEED COUNT [latches]: prints COUNT random entities, and the entity `designs` that
 * holds them. None has a value that is undefined or out of range, so native GHDL says what each
 * must give. */
#include "scene/random/rng.h"

#include <stdio.h>
#include <stdlib.h>

enum { EXPRESSION_DEPTH = 3, STATEMENT_DEPTH = 3, VECTORS = 6 };

/* In a form, @ and a letter stand for a random part:
 *   u, s  unsigned or signed, of the width in hand    U  unsigned, of any width
 *   b     a boolean      i  an integer within 1000 of 0      n  a natural below 8
 *   w     the width      k  a constant below 8               x  a vector's number
 *   v     a statement    a  an assignment to a vector        p  a positive constant
 *   m     a natural below 8 that GHDL takes in the bounds of a slice
 * The forms before the first NULL end the nesting. */
static const char *const unsigneds[] = {"resize(u@x, @w)",
                                        "resize(u@x, @w)",
                                        "resize(a, @w)",
                                        "resize(b, @w)",
                                        "resize(v, @w)",
                                        "resize(r.low, @w)",
                                        NULL,
                                        "(@u + resize(to_unsigned(@p, 10), @w))",
                                        "(resize(to_unsigned(@p, 10), @w) and @u)",
                                        "(@u + @u)",
                                        "(@u - @u)",
                                        "resize(@u * @U, @w)",
                                        "(@u / (@u or to_unsigned(1, @w)))",
                                        "(@u mod (@u or to_unsigned(1, @w)))",
                                        "(@u rem (@u or to_unsigned(1, @w)))",
                                        "(@u and @u)",
                                        "(@u or @u)",
                                        "(@u xor @u)",
                                        "(@u nand @u)",
                                        "(@u nor @u)",
                                        "(@u xnor @u)",
                                        "(not @u)",
                                        "shift_left(@u, @n)",
                                        "shift_right(@u, 9 * @n)",
                                        "rotate_left(@u, @k)",
                                        "rotate_right(@u, @k)",
                                        "resize(rotate_left(resize(a, 8), @n), @w)",
                                        "resize(rotate_right(resize(b, 8), @n), @w)",
                                        "resize(unsigned'(@U & @U), @w)",
                                        "unsigned(@s)",
                                        "unsigned(@s)",
                                        "unsigned(@s)",
                                        "resize(unsigned(to_signed(@i, 12)), @w)",
                                        "resize(table(@n), @w)",
                                        "resize(ROM(@n), @w)",
                                        "resize(pick(a, @m), @w)",
                                        "resize(grid(@n mod 2)(@n), @w)",
                                        "minimum(@u, @u)",
                                        "maximum(@u, @u)",
                                        NULL};

static const char *const signeds[] = {
    "signed(resize(a, @w))",
    "signed(resize(u@x, @w))",
    NULL,
    "signed(@u)",
    "(@s + @s)",
    "(@s - @s)",
    "(@i - @s)",
    "resize(signed(@U), @w)",
    "(-@s)",
    "(abs @s)",
    "signed(resize(unsigned(@s * @s), @w))",
    "signed(resize(unsigned(resize(signed(@U), 80)), @w))",
    "(signed(@u or to_unsigned(1, @w)) / signed(@u or to_unsigned(1, @w)))",
    "(@s mod signed(@u or to_unsigned(1, @w)))",
    "(@s rem signed(@u or to_unsigned(1, @w)))",
    "shift_right(@s, @n)",
    "shift_right(@s, 9 * @n)",
    "shift_left(@s, @n)",
    "minimum(@s, @s)",
    "maximum(@s, @s)",
    NULL};

static const char *const integers[] = {"count",
                                       "r.number",
                                       "to_integer(signed(a(9 downto 0)))",
                                       "to_integer(signed(b(12 downto 7)))",
                                       NULL,
                                       "((@i + @i) / 2)",
                                       "((@i - @i) / 3)",
                                       "(@i * @i / 1001)",
                                       "(@i mod @p)",
                                       "(@i mod 16)",
                                       "(@i mod (-@p))",
                                       "(@i rem @p)",
                                       "(@i / (@n + 1))",
                                       "(@i mod (@n + 1))",
                                       "(-@i)",
                                       NULL};

static const char *const naturals[] = {"to_integer(a(2 downto 0))",
                                       "to_integer(b(6 downto 4))",
                                       "to_integer(a(17 downto 15))",
                                       NULL,
                                       "to_integer(resize(@U, 3))",
                                       "(@i mod 8)",
                                       NULL};

static const char *const booleans[] = {"(a(@k) = '1')",
                                       "(b(@k) = '0')",
                                       "(state = busy)",
                                       "r.flag",
                                       NULL,
                                       "(@u = @u)",
                                       "(@u /= @u)",
                                       "(@u < @U)",
                                       "(@u <= @u)",
                                       "(@U > @u)",
                                       "(@u >= @u)",
                                       "(@s < @s)",
                                       "(@s <= signed(@U))",
                                       "(@s > @s)",
                                       "(@s >= @s)",
                                       "(@i < @i)",
                                       "(@u < @p)",
                                       "(@i >= @s)",
                                       "(@i >= @i)",
                                       "(@n = @k)",
                                       "(@i < @p)",
                                       "(@b and @b)",
                                       "(@b or @b)",
                                       "(not @b)",
                                       "(a(@n) = '1')",
                                       "((or resize(@U, 3)) = '1')",
                                       "((and resize(@U, 2)) = '1')",
                                       "((xor std_logic_vector(@U)) = '1')",
                                       NULL};

static const char *const statements[] = {
    "@a",
    "@a",
    "@a",
    "v := resize(@U, 20);",
    "count <= @i;",
    "r.number <= @i;",
    "r.flag <= @b;",
    "r.low <= resize(@U, 5);",
    "r <= (@b, resize(@U, 5), @i);",
    "table(@n) <= resize(@U, 12);",
    "table(@k) <= resize(@U, 12);",
    "table(@n)(7 downto 2) <= resize(@U, 6);",
    "grid(@n mod 2)(@n) <= resize(@U, 3);",
    "v(@n) := a(@k);",
    "v(9 downto 3) := resize(@U, 7);",
    "n := @m; v(n + 4 downto n) := resize(@U, 5);",
    "state <= state_t'val(@n mod 3);",
    NULL,
    "@v\n@v",
    "if @b then\n@v\nend if;",
    "if @b then\n@v\n@v\nelse\n@v\nend if;",
    "if @b then\n@v\nelsif @b then\n@v\n@v\nend if;",
    "case @n is when 0 => @v\nwhen 2 | 5 => @v\nwhen 3 to 4 => null;\nwhen others => @v\nend case;",
    "case state is when idle => @v\nwhen busy => @v\nwhen done => @v\nend case;",
    "for i in 0 to 4 loop if b(i) = '1' or @b then r.low(i) <= a(i + @k); end if; end loop;",
    "for i in 0 to 2 loop exit when a(i + @k) = '1'; @v\nend loop;",
    "if a(4 downto 0) = 0 then table <= (others => resize(@U, 12)); end if;",
    NULL};

/* Each drives `extra`, and may use `ram`, `held` or `link`. */
static const char *const extras[] = {
    /* Memories: read first, write first, an address that is registered, and byte lanes. */
    "process (clk) begin if rising_edge(clk) then if @b then ram(@n) <= resize(@U, 16); end if;\n"
    "if @b then extra <= ram(@n); end if; end if; end process;",
    "process (clk) variable m : ram_t := (others => x\"1234\"); begin if rising_edge(clk) then\n"
    "if @b then m(@n) := resize(@U, 16); end if; extra <= m(@n); end if; end process;",
    "process (clk) variable m : ram_t := (others => x\"0001\"); begin if rising_edge(clk) then\n"
    "if @b then m(@n) := resize(@U, 16); end if; extra <= m(@n) + a(15 downto 0); end if; end "
    "process;",
    "process (clk) begin if rising_edge(clk) then if @b then ram(@n) <= resize(@U, 16); end if;\n"
    "held <= resize(@U, 16); end if; end process; extra <= ram(to_integer(held(2 downto 0)));",
    "process (clk) begin if rising_edge(clk) then extra <= ram(@n);\n"
    "if @b then ram(@n)(7 downto 0) <= resize(@U, 8); end if;\n"
    "if @b then ram(@n)(15 downto 8) <= resize(@U, 8); end if;\n"
    "if @b then ram(@n) <= resize(@U, 16); end if; end if; end process;",
    /* An asynchronous reset that comes and goes between two rising edges. */
    "process (clk, pulse) begin if pulse = '1' then extra <= to_unsigned(@p, 16);\n"
    "elsif rising_edge(clk) then if @b then extra <= extra + resize(@U, 16); end if; end if; end "
    "process;",
    "process (clk) begin if falling_edge(clk) then extra <= resize(@U, 16); end if; end process;",
    /* A vector that depends on its own bits. */
    "extra <= (extra(14 downto 0) xor a(14 downto 0)) & b(0) when @b else resize(@U, 16);",
    /* A bus that runs both ways. */
    "one : entity work.talker port map (link, a(@k), b(7 downto 0), extra(7 downto 0));\n"
    "two : entity work.listener port map (link, a(15 downto 8), extra(15 downto 8));",
    /* A latch, which is open while its data is steady. It comes last, as GHDL 2.0 has none. */
    "process (clk) begin if rising_edge(clk) then held <= resize(@U, 16); end if; end process;\n"
    "process (pulse, held) begin if pulse = '1' then extra <= held; end if; end process;",
};

static const char design[] =
    "architecture random of design_@d is\n"
    "signal count : integer range -1000 to 1000 := @p;\n"
    "signal r : record_t := (true, \"10101\", -@p);\n"
    "signal state : state_t := busy;\n"
    "signal table : table_t := (others => to_unsigned(@p, 12));\n"
    "signal grid : grid_t := (others => (others => \"101\"));\n"
    "signal ram : ram_t := (1 => to_unsigned(@p, 16), others => x\"8000\");\n"
    "signal extra, held : unsigned(15 downto 0) := to_unsigned(@p, 16);\n"
    "signal link : link_t;\n"
    "attribute keep : boolean;\nattribute keep of link : signal is true;\n"
    "@Dbegin\n"
    "process (clk) variable v : unsigned(19 downto 0) := x\"ABCDE\"; variable n : natural range 0 "
    "to 7;\n"
    "begin if rising_edge(clk) then\n"
    /* This keeps GHDL 2.0 from taking these for RAMs, and crashing. */
    "if a(31 downto 29) = 0 then table(0) <= table(1); grid(0)(0) <= grid(1)(1); end if;\n"
    "@v\n@v\n@v\n@v\n@v\n@v\nend if; end process;\n"
    "@e\n"
    "q <= fold(u0 & u1 & u2 & u3 & u4 & u5 & extra & r.low & unsigned(to_signed(count, 11)) &\n"
    "unsigned(to_signed(r.number, 11)) & table(to_integer(a(2 downto 0))) & table(3) &\n"
    "grid(to_integer(a(3 downto 3)))(to_integer(b(2 downto 0))) & to_unsigned(state_t'pos(state), "
    "2));\n"
    "end architecture;\n";

typedef struct {
    rng rng;
    bool latches;
    unsigned number, widths[VECTORS];
    const char *variable; /* What `v` reads: there is none outside the first process. */
} generator;

static void put(generator *g, const char *form, unsigned width, int depth);

static unsigned any_width(generator *g) {
    return (unsigned)RNG_PICK(&g->rng, 2, 3, 5, 8, 13, 16, 31, 32, 33, 64, 70);
}

static void put_one(generator *g, const char *const *forms, unsigned width, int depth) {
    size_t leaves = 0, others = 0;
    while (forms[leaves])
        leaves++;
    while (forms[leaves + 1 + others])
        others++;
    const bool ends = depth <= 0 || rng_one_in(&g->rng, 4);
    const char *form =
        ends ? forms[rng_below(&g->rng, leaves)] : forms[leaves + 1 + rng_below(&g->rng, others)];
    put(g, g_strcmp0(form, "resize(v, @w)") == 0 ? g->variable : form, width, depth - 1);
}

/* A statement starts its expressions afresh. */
static void put_part(generator *g, char kind, unsigned width, int depth) {
    const int inner = width ? depth : EXPRESSION_DEPTH;
    const unsigned vector = rng_below(&g->rng, VECTORS);
    switch (kind) {
    case 'u':
        put_one(g, unsigneds, width, inner);
        break;
    case 'U':
        put_one(g, unsigneds, any_width(g), inner);
        break;
    case 's':
        put_one(g, signeds, width, inner);
        break;
    case 'b':
        put_one(g, booleans, any_width(g), inner - 1);
        break;
    case 'i':
        put_one(g, integers, any_width(g), inner);
        break;
    case 'n':
        put_one(g, naturals, any_width(g), inner - 1);
        break;
    case 'm':
        put_one(g, naturals, 0, 0);
        break;
    case 'v':
        put_one(g, statements, 0, depth);
        break;
    case 'w':
        printf("%u", width);
        break;
    case 'd':
        printf("%u", g->number);
        break;
    case 'k':
        printf("%u", rng_below(&g->rng, 8));
        break;
    case 'p':
        printf("%u", 1 + rng_below(&g->rng, 999));
        break;
    case 'x':
        printf("%u", vector);
        break;
    case 'a':
        printf("u%u <= ", vector);
        put(g, "@u;", g->widths[vector], EXPRESSION_DEPTH);
        break;
    case 'D':
        for (unsigned i = 0; i < VECTORS; i++) {
            printf("signal u%u", i);
            put(g, " : unsigned(@w - 1 downto 0) := resize(to_unsigned(@p, 10), @w);\n",
                g->widths[i] = any_width(g), 0);
        }
        break;
    default:
        g->variable = "resize(b, @w)";
        put(g, extras[g->number % (G_N_ELEMENTS(extras) - !g->latches)], 0, 0);
    }
}

static void put(generator *g, const char *form, unsigned width, int depth) {
    for (; *form; form++) {
        if (*form == '@')
            put_part(g, *++form, width, depth);
        else
            putchar(*form);
    }
}

#define CONTEXT "library ieee; use ieee.std_logic_1164.all, ieee.numeric_std.all, work.parts.all;\n"
#define PORTS "port (clk, pulse : in std_logic; a, b : in unsigned(31 downto 0); q : out "

int main(int argc, char **argv) {
    if (argc < 3)
        return 2;
    generator g = {.rng = {strtoul(argv[1], NULL, 10)}, .latches = argc > 3};
    const unsigned count = (unsigned)strtoul(argv[2], NULL, 10);
    for (g.number = 0; g.number < count; g.number++) {
        g.variable = "resize(v, @w)";
        put(&g, CONTEXT "entity design_@d is " PORTS "word_t); end entity;\n", 0, 0);
        put(&g, design, 0, STATEMENT_DEPTH);
    }
    puts(CONTEXT "entity designs is " PORTS "words_t := (others => (others => '0'))); end entity;\n"
                 "architecture random of designs is begin");
    for (g.number = 0; g.number < count; g.number++)
        put(&g, "d@d : entity work.design_@d port map (clk, pulse, a, b, q(@d));\n", 0, 0);
    puts("end architecture;");
    return 0;
}
