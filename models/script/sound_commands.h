#pragma once

#include "engine/commands/command_table.h"
#include "models/script/script_clock.h"

#include <QObject>

namespace cuestack {

/// The methods of `Sound` that are commands: one for each row of the command table, in camel case.
class SoundCommands final : public QObject {
    Q_OBJECT

public:
    SoundCommands(QJSEngine& js, SoundHost& host, ScriptClock& clock);

    void addTo(QJSValue sound);

    // Each method is this, bound to its row. There are two so that no argument differs from an undefined one.
    Q_INVOKABLE QJSValue call(int row) { return send(commandTypes()[row], {}); }
    Q_INVOKABLE QJSValue call(int row, const QJSValue& first, const QJSValue& second = {}, const QJSValue& third = {},
                              const QJSValue& fourth = {}) {
        return send(commandTypes()[row], {first, second, third, fourth});
    }

private:
    QJSValue send(const CommandType& type, const QJSValueList& values);
    Json stepOf(const CommandType& type, const QJSValueList& values) const;
    QJSValue resultOf(const Command& command, const Answer& answer, const std::optional<Cue>& line) const;

    QJSEngine& js_;
    SoundHost& host_;
    ScriptClock& clock_;
    QJSValue stringify_;
};

/// `set_score` is `setScore`.
QString methodOf(const CommandType& type);
/// The number in a handle that a script holds, or 0 for null. Throws `std::runtime_error` for anything else.
std::uint64_t playNumberOf(const QJSValue& play);

} // namespace cuestack
