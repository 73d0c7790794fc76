/* Scenes of both worlds: read, run, explained, saved and read again. */
#include "compare/vectors/vectors.h"
#include "fuzz.h"
#include "world/scene.h"

#include <string.h>

/* Steps and keys that the built-in scenes and the vectors leave out. */
static const char *const extra_scenes[] = {
    ("{'world':'exile','behaviour':false,'forces_off':['drag'],'steps':[{'add':{'type':'piano',"
     "'x':'0xb040','y':20736}},{'set':{'objects[1].vx':12}},{'tick':2},"
     "{'accelerate':{'slot':1,'ax':3}},{'paint':{'x':176,'y':81,'rows':[[18,25]]}},"
     "{'read_tiles':{'x':1,'y':2,'width':2,'height':2}},{'remove':1}]}"),
    ("{'world':'elite','version':'master','steps':[{'start':{'system':'Lave'}},"
     "{'add':{'type':'viper','position':[0,0,500]}},{'tick':2,'keys':['fire']},{'draw':{}}]}"),
    "{'world':'exile','start':'surface','steps':[{'tick':2,'keys':['up','fire']}]}",
};

void fuzz_make_seeds(void) {
    for (const built_in_scene *entry = bwi_built_in_scenes; entry->name; entry++)
        fuzz_add_seed(entry->source, strlen(entry->source));
    const vector_source *source;
    for (int number = 0; (source = bwi_get_vector_source(number)); number++) {
        for (uint64_t n = 0; source->make_scene && n < 3; n++) {
            rng_state rng = bwi_rng_seed_case(1, n);
            text_buffer result = {0};
            bw_error error;
            REQUIRE(source->make_scene(&(vector_request){source}, &rng, &result, &error));
            fuzz_add_seed(result.chars, result.length < MAX_SEED_SIZE ? result.length : 0);
            bwi_text_free(&result);
        }
    }
    for (size_t i = 0; i < sizeof extra_scenes / sizeof *extra_scenes; i++) {
        text_buffer result = {0};
        for (const char *c = extra_scenes[i]; *c; c++)
            bwi_text_append_char(&result, *c == '\'' ? '"' : *c);
        fuzz_add_text_seed(result);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run_scene((const char *)bytes, size, nullptr);
    return 0;
}
