#include "app/commands.h"
#include "app/report.h"

#include <moter/save.h>

#include <math.h>

exit_status run_convert(const options *given)
{
    moter_error error;
    moter_model *model = moter_model_load(given->operands.items[0], &given->load, &error);
    const moter_save_options how = {
        .clip = given->clip, .time = isnan(given->time) ? 0 : given->time, .force = given->force};
    if (model) {
        report_warnings(model);
    }
    const bool ok = model && moter_model_save(model, given->operands.items[1], &how, &error);
    if (!ok) {
        report("%s", error.message);
    }
    moter_model_free(model);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
