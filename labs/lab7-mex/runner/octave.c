/* Octave's interpreter, through the calls that any MEX file has. */
#include "octave.h"

#include "base/text.h"

#include <stdio.h>

static void get_string(const char *name, char *into, size_t size)
{
    mxArray *value = mexGetVariable("base", name);
    char *string = mxArrayToString(value);
    text_into(into, size, "%s", string ? string : "");
    mxFree(string);
    mxDestroyArray(value);
}

static bool get_truth(const char *name)
{
    mxArray *value = mexGetVariable("base", name);
    bool truth = mxIsLogicalScalarTrue(value);
    mxDestroyArray(value);
    return truth;
}

struct raised octave_try(const char *format, ...)
{
    char statements[400], guarded[600];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(statements, sizeof statements, format, arguments);
    va_end(arguments);
    TEXT_SET(guarded,
             "failed = false; try, %s; catch caught, failed = true; id = caught.identifier; said = "
             "caught.message; end",
             statements);
    mexEvalString(guarded);
    struct raised raised = {get_truth("failed")};
    if (raised.is_error) {
        get_string("id", raised.id, sizeof raised.id);
        get_string("said", raised.message, sizeof raised.message);
    }
    return raised;
}

bool octave_holds(const char *condition)
{
    return !octave_try("truth = %s", condition).is_error && get_truth("truth");
}

void octave_put(const char *name, int rows, int columns, const float *values, mxClassID class)
{
    mxArray *array = mxCreateNumericMatrix(rows, columns, mxSINGLE_CLASS, mxREAL);
    float *elements = mxGetData(array);
    for (long i = 0; i < (long)rows * columns; i++)
        elements[i % columns * rows + i / columns] = values[i];
    mexPutVariable("base", name, array);
    mxDestroyArray(array);
    if (class == mxDOUBLE_CLASS)
        octave_try("%s = double(%s)", name, name);
}

void octave_get(const char *name, float *values)
{
    octave_try("fetched = single(%s)", name);
    mxArray *array = mexGetVariable("base", "fetched");
    const float *elements = mxGetData(array);
    size_t rows = mxGetM(array), columns = mxGetN(array);
    for (size_t i = 0; i < rows * columns; i++)
        values[i] = elements[i % columns * rows + i / columns];
    mxDestroyArray(array);
}

const void *octave_data(const char *name)
{
    mxArray *array = mexGetVariable("base", name);
    const void *data = mxGetData(array);
    mxDestroyArray(array);
    return data;
}
