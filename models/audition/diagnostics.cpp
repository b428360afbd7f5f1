#include "models/audition/diagnostics.h"

#include "engine/playback/api/bus_delay.h"
#include "models/base/qt_text.h"
#include "models/export/project_inputs.h"

namespace cuestack {
namespace {

constexpr int refreshesPerSecond = 2;

} // namespace

Diagnostics::Diagnostics(const Document& document, const Audition& audition)
    : document_(document), audition_(audition) {
    connect(&audition, &Audition::decided, this, [this](const std::vector<Decision>& decisions) {
        if (!isWriting(Record::Log)) return;
        for (const Decision& decision : decisions) writers_[Record::Log].file->write(toJsonLine(decision));
    });
    connect(&timer_, &QTimer::timeout, this, &Diagnostics::refresh);
    timer_.start(1000 / refreshesPerSecond);
}

LiveStatistics Diagnostics::live() const {
    std::uint64_t dropped = droppedByClosedFiles_;
    for (const auto& [record, writer] : writers_) dropped += writer.file->status().droppedLines;
    for (const Writer& writer : closing_) dropped += writer.file->status().droppedLines;
    return {audition_.outputStatus(), audition_.outputStatistics(), delayFramesOf(document_.catalog(), masterBusId),
            dropped};
}

void Diagnostics::startWriting(Record record, const std::filesystem::path& path) {
    stopWriting(record);
    const auto hasThePath = [&](const auto& entry) { return entry.second.path == path; };
    if (std::ranges::any_of(writers_, hasThePath))
        emit failed(tr("%1 is already being written.").arg(pathToQt(path.filename())));
    else if (ProjectInputs(document_.catalog(), document_.file()).contains(path))
        emit failed(tr("%1 was not replaced: the project uses it.").arg(pathToQt(path.filename())));
    else
        writers_[record] = {path, std::make_unique<LogFile>(path)};
    emit writingChanged();
}

void Diagnostics::stopWriting(Record record) {
    auto entry = writers_.extract(record);
    if (!entry) return;
    entry.mapped().file->close();
    closing_.push_back(std::move(entry.mapped()));
    emit writingChanged();
}

void Diagnostics::refresh() {
    if (++refreshes_ % refreshesPerSecond == 0 && isWriting(Record::Statistics))
        writers_[Record::Statistics].file->write(toJsonLine(figures()));
    for (const Record record : {Record::Log, Record::Statistics})
        if (isWriting(record) && writers_[record].file->status().isClosed) stopWriting(record);
    for (Writer& writer : std::exchange(closing_, {})) {
        if (writer.file->status().isClosed)
            report(writer);
        else
            closing_.push_back(std::move(writer));
    }
    emit refreshed();
}

void Diagnostics::report(const Writer& closed) {
    const LogFile::Status status = closed.file->status();
    const QString name = pathToQt(closed.path.filename());
    droppedByClosedFiles_ += status.droppedLines;
    if (!status.error.empty()) {
        emit failed(tr("Writing to %1 has stopped: %2").arg(name, toQt(status.error)));
        return;
    }
    QString summary =
        tr("Wrote %1 to %2.").arg(counted(static_cast<qint64>(status.writtenLines), tr("line"), tr("lines")), name);
    if (status.droppedLines > 0) summary += tr(" The disk was too slow for %1 more.").arg(status.droppedLines);
    emit finished(summary);
}

} // namespace cuestack
