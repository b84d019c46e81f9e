package org.multum.viewer;

import android.content.res.AssetFileDescriptor;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.libsdl.app.SDLActivity;

/** Tells main.cpp where the pack lies in the APK, and where screenshots go. */
public class ViewerActivity extends SDLActivity {
    @Override
    protected String[] getArguments() {
        File shared = getExternalFilesDir(null);
        try (AssetFileDescriptor pack = getAssets().openFd("scene.mpk")) {
            return new String[] {
                getApplicationInfo().sourceDir,
                Long.toString(pack.getStartOffset()),
                (shared != null ? shared : getFilesDir()).getPath(),
            };
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }
}
