#include "report/output.h"

#include "base/outfile.h"
#include "report/formats.h"

#include <sys/stat.h>

const char *const report_file_names[FORMAT_COUNT] = {"report.json", "junit.xml", "report.html"};
static const char *const marks[FORMAT_COUNT] = {MARK_JSON_REPORT, MARK_JUNIT_REPORT,
                                                MARK_HTML_REPORT};
static const char unfinished_suffix[] = ".unfinished";

bool report_same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* A device or a pipe takes one report, the last. */
static bool can_rewrite(const char *path) {
    return path && (file_is_plain(path) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

bool outputs_choose(outputs *o, char *const named[FORMAT_COUNT], const char *folder,
                    GError **error) {
    for (report_format format = 0; format < FORMAT_COUNT; format++) {
        if (named[format])
            o->files[format] = g_strdup(named[format]);
        else if (folder)
            o->files[format] = g_build_filename(folder, report_file_names[format], NULL);
        for (report_format other = 0; o->files[format] && other < format; other++)
            if (g_strcmp0(o->files[other], o->files[format]) == 0)
                return fail_at(error, o->files[format], 0, "two reports cannot share this file");
    }
    if (can_rewrite(o->files[FORMAT_JSON])) {
        o->unfinished = g_strconcat(o->files[FORMAT_JSON], unfinished_suffix, NULL);
        o->old = named[FORMAT_JSON] ? NULL : g_strconcat(o->files[FORMAT_JSON], ".old", NULL);
    }
    return true;
}

void outputs_clear(outputs *o) {
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        g_free(o->files[format]);
    g_free(o->unfinished);
    g_free(o->old);
}

bool outputs_include(const outputs *o, const char *path) {
    return report_same_file(o->files[FORMAT_JSON], path) || report_same_file(o->unfinished, path) ||
           report_same_file(o->old, path);
}

GPtrArray *outputs_earlier_results(const outputs *o, bool *unbroken) {
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    const char *newest_first[] = {o->unfinished, o->files[FORMAT_JSON], o->old};
    *unbroken = true;
    for (size_t i = 0; i < G_N_ELEMENTS(newest_first); i++) {
        const char *path = newest_first[i];
        if (!path || !file_is_plain(path))
            continue;
        g_autoptr(run_record) run = *unbroken ? json_report_read(path, NULL) : NULL;
        *unbroken = run && (run->resumed || run->whole);
        while (run && run->results->len)
            g_ptr_array_add(results, g_ptr_array_steal_index(run->results, run->results->len - 1));
    }
    return results;
}

static bool keep_earlier(outputs *o, GError **error) {
    const char *path = o->files[FORMAT_JSON], *old = o->old;
    const standing newer = json_report_standing(path);
    const standing older = old ? json_report_standing(old) : STANDING_PARTIAL;
    o->kept = MAX(newer, older);
    if (!old || newer == STANDING_PARTIAL || newer < older)
        return true;
    return outfile_check(old, MARK_JSON_REPORT, "report", error) &&
           (rename(path, old) == 0 || fail_errno(error, old, "write"));
}

static bool write_format(outputs *o, const review *v, report_format format, GError **error) {
    const bool lesser = format == FORMAT_JSON && json_standing_of(v) < o->kept;
    if (format == FORMAT_JSON)
        o->diverted = lesser && !o->old;
    const char *path = lesser && o->diverted ? o->unfinished : o->files[format];
    g_autoptr(outfile) file =
        outfile_check(path, marks[format], "report", error) ? outfile_open(path, error) : NULL;
    if (!file)
        return false;
    g_autofree char *folder = g_path_get_dirname(path);
    if (format == FORMAT_JSON)
        json_report_write(v, folder, file->stream);
    else if (format == FORMAT_JUNIT)
        junit_write(v, file->stream);
    else
        html_write(v, file->stream);
    if (!outfile_commit(file, error))
        return false;
    if (format == FORMAT_JSON && !lesser && o->unfinished)
        outfile_remove(o->unfinished);
    if (format == FORMAT_JSON && !lesser && o->old)
        outfile_remove(o->old);
    return true;
}

/* If even the report of an unfinished run cannot be written, the earlier one must still go. */
static bool claim_format(outputs *o, const review *v, report_format format, GError **error) {
    const char *path = o->files[format];
    if (!can_rewrite(path))
        return outfile_check(path, marks[format], "report", error);
    if (format == FORMAT_JSON)
        return keep_earlier(o, error) && write_format(o, v, format, error);
    if (file_has_mark(path, marks[format]))
        outfile_remove(path);
    return write_format(o, v, format, error);
}

static bool for_each_format(bool (*step)(outputs *, const review *, report_format, GError **),
                            outputs *o, const review *v, GError **error) {
    bool good = true;
    for (report_format format = 0; format < FORMAT_COUNT; format++)
        if (o->files[format])
            good &= step(o, v, format, good ? error : NULL);
    return good;
}

bool outputs_claim(outputs *o, const review *unfinished, GError **error) {
    return for_each_format(claim_format, o, unfinished, error);
}

bool outputs_write(outputs *o, const review *v, GError **error) {
    return for_each_format(write_format, o, v, error);
}

bool output_is_current(const char *path, GError **error) {
    g_autofree char *later = g_strconcat(path, unfinished_suffix, NULL);
    return !file_has_mark(later, MARK_JSON_REPORT) ||
           fail_at(error, path, 0, "this is out of date: a later run left %s in its place", later);
}
