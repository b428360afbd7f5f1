#include "engine/base/text.h"
#include "engine/capi/engine_table.h"
#include "engine/capi/handed_out.h"

using namespace cuestack;
using namespace cuestack::library;

namespace {

cuestack_result openEngine(GameFiles files, const char* catalog, const OpenSettings& settings,
                           cuestack_engine* engine) {
    auto runtime = std::make_unique<Runtime>(std::move(files), catalog, settings);
    const std::string warnings = runtime->lastReload().message;
    if (engine) *engine = addEngine(std::move(runtime));
    return resultOf(CUESTACK_OK, warnings.c_str());
}

} // namespace

const char* cuestack_version() {
    return CUESTACK_VERSION;
}

cuestack_result cuestack_open(const char* catalog, const cuestack_files* files, const cuestack_option* options,
                              cuestack_engine* engine) {
    give(engine, {});
    return guarded([&] {
        required(catalog, "catalog");
        const OpenSettings settings(options, /*isFromMemory=*/false);
        return openEngine(GameFiles(files, catalog), catalog, settings, engine);
    });
}

cuestack_result cuestack_open_memory(const void* bytes, size_t size, const cuestack_option* options,
                                     cuestack_engine* engine) {
    give(engine, {});
    return guarded([&] {
        constexpr const char* name = "the pack in memory";
        const OpenSettings settings(options, /*isFromMemory=*/true);
        return openEngine(GameFiles(bytes, size, settings.borrows, name), name, settings, engine);
    });
}

cuestack_result cuestack_close(cuestack_engine engine) {
    return guarded([&] { return removeEngine(engine) ? success : badHandle; });
}

cuestack_result cuestack_reload(cuestack_engine engine) {
    return withRuntime(engine, [](Runtime& runtime) {
        const Runtime::Reload reload = runtime.reload();
        return resultOf(reload.status, reload.message.c_str());
    });
}

cuestack_result cuestack_last_reload(cuestack_engine engine, uint64_t* count) {
    give(count, 0);
    return withRuntime(engine, [&](const Runtime& runtime) {
        const Runtime::Reload reload = runtime.lastReload();
        give(count, reload.count);
        return resultOf(reload.status, reload.message.c_str());
    });
}

const char* cuestack_backend_name(size_t index) {
    const char* name = nullptr;
    guarded([&] {
        auto& names = handedOut().backendNames;
        // A list that is the same stays where it is, so that a game may gather the names.
        if (std::vector<std::string> now = backendNames(); now != names) names = std::move(now);
        if (index < names.size()) name = names[index].c_str();
    });
    return name;
}

const char* cuestack_device_name(const char* backend, size_t index) {
    const char* name = nullptr;
    guarded([&] {
        std::string& listedBackend = handedOut().listedBackend;
        auto& devices = handedOut().devices;
        if (const std::string asked = required(backend, "backend"); index == 0 || asked != listedBackend) {
            devices = devicesOf(asked);
            listedBackend = asked;
        }
        if (index < devices.size()) name = devices[index].name.c_str();
    });
    return name;
}

cuestack_result cuestack_set_output(cuestack_engine engine, const char* backend, const cuestack_option* options) {
    return withRuntime(engine, [&](Runtime& runtime) {
        OptionList list(options);
        KeyReader& keys = list.reader();
        const OutputRequest request = readOutputRequest(required(backend, "backend"), keys);
        keys.refuseUnknownKeys();
        runtime.setOutput(request);
    });
}

cuestack_result cuestack_get_output(cuestack_engine engine, cuestack_output* output) {
    give(output, {"", "silent", "", ""});
    return withRuntime(engine, [&](const Runtime& runtime) {
        constexpr std::array states{"opening", "playing", "silent"};
        std::string& backend = handedOut().outputBackend;
        OutputStatus& status = handedOut().output;
        backend = runtime.output().backend();
        status = runtime.output().statistics().device;
        give(output, {backend.c_str(), states.at(static_cast<std::size_t>(status.state)), status.device.c_str(),
                      status.problem.c_str()});
    });
}

size_t cuestack_render(cuestack_engine engine, float* samples, size_t frames) {
    if (!samples) return 0;
    const std::span block(samples, 2 * frames);
    const EnginePin pin(engine);
    const std::size_t mixed = pin.runtime() ? pin.runtime()->render(block) : 0;
    std::ranges::fill(block.subspan(2 * mixed), 0.0F);
    return mixed;
}

cuestack_result cuestack_register_backend(const cuestack_backend* backend) {
    return guarded([&] { addBackend(backend); });
}
