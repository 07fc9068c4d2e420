/* usage: host PLUGIN */
#include <dlfcn.h>
#include <stddef.h>

int main(int count, char **words) {
    void *plugin = count == 2 ? dlopen(words[1], RTLD_NOW) : NULL;
    int (*run)(void) = plugin ? (int (*)(void))dlsym(plugin, "plugin_run") : NULL;
    return !run || run() || dlclose(plugin);
}
