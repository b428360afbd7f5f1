#include "models/export/pack_export.h"

#include "engine/base/text.h"
#include "models/base/job_queue.h"
#include "models/base/qt_text.h"
#include "models/export/cue_header.h"
#include "models/export/pack_plan.h"
#include "models/export/pack_writer.h"
#include "models/export/tags/tag_paths.h"
#include "models/files/file_transaction.h"
#include "models/files/project_files.h"

#include <QBuffer>
#include <QDir>
#include <QFileInfo>
#include <QLocale>
#include <QTemporaryDir>
#include <QThread>

#include <deque>
#include <future>

namespace cuestack {
namespace {

namespace fs = std::filesystem;

/// Makes the sounds in order on every core, only a few ahead of the writer, so that they never fill the disk.
class SoundMaker {
public:
    struct Made {
        fs::path file;
        bool isScratch = false;
        std::string loss;
    };

    SoundMaker(const ExportPlan& plan, std::vector<std::string> order) : plan_(plan), order_(std::move(order)) {
        if (!scratch_.isValid()) throw FileError("write in", pathFromQt(QDir::tempPath()), scratch_.errorString());
    }

    Made takeNext(const Progress& progress) {
        while (started_ < order_.size() && std::ssize(ahead_) < 2L * threads_) start(order_[started_++]);
        std::future<Made> next = std::move(ahead_.front());
        ahead_.pop_front();
        while (next.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) progress.throwIfCancelled();
        return next.get();
    }

private:
    void start(const std::string& path) {
        const auto task = std::make_shared<std::packaged_task<Made(const Job&)>>(
            [this, &path, target = pathFromQt(scratch_.filePath(QString::number(started_)))](const Job& job) {
                return make(path, target, job);
            });
        ahead_.push_back(task->get_future());
        queue_.start([task](const Job& job) { (*task)(job); });
    }

    Made make(const std::string& path, const fs::path& target, const Job& job) const {
        job.throwIfCancelled();
        const fs::path& source = plan_.media.at(path);
        const auto form = plan_.encodings.find(path);
        if (form == plan_.encodings.end()) {
            if (!hasPathsInTags(source)) return {source};
            copyWithoutTagPaths(source, target);
            return {target, true};
        }
        try {
            return {target, true, encodeSound(source, form->second, target, [&] { job.throwIfCancelled(); })};
        } catch (const AudioFileError& error) {
            throw FileError("convert", source, error.what());
        }
    }

    const ExportPlan& plan_;
    const std::vector<std::string> order_;
    const int threads_ = QThread::idealThreadCount();
    const QTemporaryDir scratch_;
    std::size_t started_ = 0;
    std::deque<std::future<Made>> ahead_;
    JobQueue queue_{JobQueue::Priority::Normal, threads_};
};

/// False when there is nothing there to lose.
bool isInTheWay(const fs::path& file, const ProjectInputs& inputs) {
    const QFileInfo old(pathToQt(file));
    if (!file.has_filename() || old.isDir()) throw FileError("write", file, "it is a folder");
    if (inputs.contains(file))
        throw FileError("write", file, "the project itself reads that file; choose another name");
    if (old.isSymLink()) throw FileError("write through", file, "it is a link; name the file itself");
    if (old.exists() && !old.isFile()) throw FileError("write", file, "it is not an ordinary file");
    return old.size() > 0;
}

[[noreturn]] void refuseForeignFile(const fs::path& file) {
    throw FileError("replace", file, "no export wrote that file; move it away, or choose another name");
}

void claimPlaces(const std::vector<PackPlan>& packs, const PackPlaces& places, const std::string& header) {
    for (const PackPlan& pack : packs) {
        if (places.header &&
            fs::weakly_canonical(fs::absolute(*places.header)) == fs::weakly_canonical(fs::absolute(pack.file)))
            throw FileError("write", pack.file, "it is named both as a pack and as the header");
        const PackOrigin origin = isInTheWay(pack.file, places.inputs) ? originOfPack(pack.file) : PackOrigin::Export;
        if (origin == PackOrigin::Foreign) refuseForeignFile(pack.file);
        if (origin == PackOrigin::Edited)
            throw FileError("replace", pack.file, "its files were changed since it was exported; move it away first");
    }
    if (!places.header || !isInTheWay(*places.header, places.inputs)) return;
    QFile old(pathToQt(*places.header));
    if (!old.open(QIODevice::ReadOnly) ||
        !old.readLine(std::ssize(header)).startsWith(header.substr(0, header.find('\n')).c_str()))
        refuseForeignFile(*places.header);
}

/// An MP3 grows about twentyfold, which nobody should first learn from the size of their game.
void warnOfFloatWavs(const ExportPlan& plan, const SoundBytes& bytesOfSound, Problems& problems) {
    qint64 grownBytes = 0;
    std::vector<std::string> names;
    for (const auto& [path, form] : plan.encodings) {
        const qint64 sourceBytes = QFileInfo(pathToQt(plan.media.at(path))).size();
        if (!form.isFloat || bytesOfSound.at(path) < 2 * sourceBytes) continue;
        grownBytes += bytesOfSound.at(path) - sourceBytes;
        names.push_back(pathToUtf8(plan.media.at(path).filename()));
    }
    if (grownBytes < 1 << 20) return;
    problems.push_back(
        {.severity = Severity::Warning,
         .message = "some sounds are stored as WAV to keep their samples, which adds " +
                    QLocale::c().formattedDataSize(grownBytes, 1).toStdString() +
                    "; for small files, give their bank the encoding Ogg Vorbis: " + listedNames(names)});
}

} // namespace

SoundBytes writePacks(const ExportPlan& plan, const PackPlaces& places, const Progress& waiting,
                      const Progress& progress, ExportResult& result) {
    const std::vector<PackPlan> packs = planPacks(plan.catalog, places.mainPack, result.problems);
    if (hasErrors(result.problems)) return {};
    const std::string header = places.header ? writeCueHeader(plan.catalog) : "";
    FileTransaction transaction(places.mainPack.parent_path(), waiting);
    claimPlaces(packs, places, header);

    const auto sourceBytesOf = [&](const std::string& path) {
        return static_cast<qint64>(fs::file_size(plan.media.at(path)));
    };
    std::vector<std::string> order;
    for (const PackPlan& pack : packs) order.insert(order.end(), pack.media.begin(), pack.media.end());
    qint64 allBytes = 0;
    for (const std::string& path : order) allBytes += sourceBytesOf(path);
    qint64 doneBytes = 0;
    const auto report = [&] {
        if (!progress.report(std::min(doneBytes, allBytes), allBytes)) throw Cancelled();
    };
    report();

    SoundMaker maker(plan, std::move(order));
    SoundBytes bytesOfSound;
    const auto addSound = [&](PackWriter& writer, const std::string& path) {
        const SoundMaker::Made made = maker.takeNext(progress);
        QFile sound(pathToQt(made.file));
        const bool isAdded = sound.open(QIODevice::ReadOnly) && writer.add(path, sound, report);
        if (sound.error() != QFile::NoError) throw FileError("read", plan.media.at(path), sound.errorString());
        if (bytesOfSound.emplace(path, sound.size()).second && !made.loss.empty())
            result.losses.push_back(
                {.severity = Severity::Warning, .file = pathToUtf8(plan.media.at(path)), .message = made.loss});
        if (made.isScratch) sound.remove();
        doneBytes += sourceBytesOf(path);
        report();
        return isAdded;
    };
    qint64 bytes = 0;
    for (const PackPlan& pack : packs)
        transaction.fill(fs::absolute(pack.file), [&](QFileDevice& file) {
            PackWriter writer(file);
            const auto addText = [&](const ExportPlan::Text& text) {
                QBuffer content;
                content.setData(QByteArray::fromStdString(text.bytes));
                return content.open(QIODevice::ReadOnly) && writer.add(text.path, content);
            };
            const bool isWhole =
                std::ranges::all_of(pack.texts, addText) &&
                std::ranges::all_of(pack.media, [&](const std::string& path) { return addSound(writer, path); }) &&
                writer.finish();
            bytes += file.pos();
            return isWhole;
        });
    // One that is right is left alone, or the game would be compiled again.
    if (places.header && digestOnDisk(*places.header) != digestOf(header)) {
        transaction.write(fs::absolute(*places.header), header);
        ++result.writtenFiles;
    }
    claimPlaces(packs, places, header); // A file may have come while a long export ran.
    transaction.commit();

    std::ranges::copy(result.losses, std::back_inserter(result.problems));
    warnOfFloatWavs(plan, bytesOfSound, result.problems);
    result.bytes = bytes;
    result.writtenFiles += static_cast<int>(packs.size());
    for (const PackPlan& pack : packs) result.packs.push_back(pack.file);
    return bytesOfSound;
}

} // namespace cuestack
