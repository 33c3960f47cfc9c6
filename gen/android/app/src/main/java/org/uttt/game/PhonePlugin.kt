package org.uttt.game

import android.app.Activity
import android.content.ComponentName
import android.content.Context
import android.content.Intent
import android.content.pm.PackageManager
import android.media.AudioManager
import android.net.Uri
import android.net.wifi.WifiManager
import android.os.Build
import android.provider.Settings
import android.view.HapticFeedbackConstants
import androidx.activity.result.ActivityResult
import app.tauri.annotation.ActivityCallback
import app.tauri.annotation.Command
import app.tauri.annotation.TauriPlugin
import app.tauri.plugin.Invoke
import app.tauri.plugin.JSObject
import app.tauri.plugin.Plugin
import app.tauri.plugin.PluginManager
import kotlin.concurrent.thread

private const val LOCAL_NETWORK = "android.permission.ACCESS_LOCAL_NETWORK"
private const val LOCAL_NETWORK_SINCE = 37
private const val NOTIFICATIONS = "android.permission.POST_NOTIFICATIONS"
private const val NOTIFICATIONS_SINCE = 33

/** Carries out `PhoneCall` of the `api` crate. Tauri runs commands on the main thread. */
@TauriPlugin
class PhonePlugin(
  firstActivity: Activity,
) : Plugin(firstActivity) {
  private val context: Context = firstActivity.applicationContext
  private val files = BackupFiles(context)
  private var hasAskedToNotify: Boolean = false

  // The plugin outlives an activity that is rebuilt.
  private val screen: MainActivity?
    get() = PluginManager.activity as? MainActivity

  private val ringerMode: Int?
    get() = (context.getSystemService(Context.AUDIO_SERVICE) as? AudioManager)?.ringerMode

  private val multicastLock: WifiManager.MulticastLock? by lazy {
    val wifi = context.getSystemService(Context.WIFI_SERVICE) as? WifiManager
    wifi?.createMulticastLock("uttt")?.also { it.setReferenceCounted(false) }
  }

  @Command
  fun applyNeeds(invoke: Invoke) {
    val args = invoke.getArgs()
    if (args.getBoolean("multicast")) multicastLock?.acquire() else multicastLock?.release()
    screen?.window?.decorView?.keepScreenOn = args.getBoolean("screenOn")
    if (args.getBoolean("reachable")) MatchService.start(context, args.getString("text")) else MatchService.stop(context)
    invoke.resolve()
  }

  @Command
  fun showAlert(invoke: Invoke) {
    val args = invoke.getArgs()
    if (isAllowed(NOTIFICATIONS, NOTIFICATIONS_SINCE)) {
      MatchService.alert(context, args.getString("text"), args.getString("channelName"))
    }
    invoke.resolve()
  }

  @Command
  fun takeIncoming(invoke: Invoke) {
    val answer = JSObject()
    // This is asked on every return to the app, when the alerts have done their job.
    MatchService.clearAlerts(context)
    screen?.takeIncoming()?.let { text: String -> answer.put("text", text) }
    invoke.resolve(answer)
  }

  @Command
  fun checkAccess(invoke: Invoke) {
    val args = invoke.getArgs()
    val wanted = mutableListOf<String>()
    if (args.getBoolean("ask") && !isAllowed(LOCAL_NETWORK, LOCAL_NETWORK_SINCE)) wanted.add(LOCAL_NETWORK)
    if (args.getBoolean("askToNotify") && !hasAskedToNotify && !isAllowed(NOTIFICATIONS, NOTIFICATIONS_SINCE)) {
      hasAskedToNotify = true
      wanted.add(NOTIFICATIONS)
    }
    val activity = screen
    if (wanted.isEmpty() || activity == null) {
      answerAccess(invoke)
    } else {
      activity.requestPermissions(wanted.toTypedArray()) { _: Boolean? -> answerAccess(invoke) }
    }
  }

  @Command
  fun openSettings(invoke: Invoke) {
    val app = Uri.fromParts("package", context.packageName, null)
    screen?.startActivity(Intent(Settings.ACTION_APPLICATION_DETAILS_SETTINGS, app))
    invoke.resolve()
  }

  @Command
  fun share(invoke: Invoke) {
    val args = invoke.getArgs()
    val message = Intent(Intent.ACTION_SEND).setType("text/plain").putExtra(Intent.EXTRA_TEXT, args.getString("text"))
    showShareSheet(message)
    invoke.resolve()
  }

  @Command
  fun writeBackup(invoke: Invoke) {
    val args = invoke.getArgs()
    answerInBackground(invoke) { files.write(args.getString("name"), args.getString("data"), args.getBoolean("isFirst")) }
  }

  @Command
  fun shareBackup(invoke: Invoke) {
    showShareSheet(files.shareIntent())
    invoke.resolve()
  }

  @Command
  fun saveBackup(invoke: Invoke) {
    startActivityForResult(invoke, files.saveIntent(), "onPlaceChosen")
  }

  @ActivityCallback
  fun onPlaceChosen(
    invoke: Invoke,
    result: ActivityResult,
  ) {
    val address = result.data?.data
    answerInBackground(invoke) { answer ->
      if (address != null) files.saveTo(address)
      answer.put("saved", address != null)
    }
  }

  @Command
  fun readSharedFile(invoke: Invoke) {
    val args = invoke.getArgs()
    val shared = screen?.sharedFile
    answerInBackground(invoke) { answer ->
      if (args.getBoolean("isFirst")) files.open(shared)
      val (data, more) = files.read()
      answer.put("data", data)
      answer.put("more", more)
    }
  }

  @Command
  fun sharePicture(invoke: Invoke) {
    val args = invoke.getArgs()
    files.write("ultimate-tic-tac-toe.png", args.getString("data"), true)
    showShareSheet(files.shareIntent().setType("image/png").putExtra(Intent.EXTRA_TEXT, args.getString("text")))
    invoke.resolve()
  }

  // This needs no permission, and follows the system's setting for touch feedback.
  @Command
  fun haptic(invoke: Invoke) {
    if (ringerMode != AudioManager.RINGER_MODE_SILENT) {
      screen?.window?.decorView?.performHapticFeedback(HapticFeedbackConstants.VIRTUAL_KEY)
    }
    invoke.resolve()
  }

  @Command
  fun checkSilentMode(invoke: Invoke) {
    val answer = JSObject()
    answer.put("silent", ringerMode != AudioManager.RINGER_MODE_NORMAL)
    invoke.resolve(answer)
  }

  @Command
  fun scheduleBackgroundChecks(invoke: Invoke) {
    val args = invoke.getArgs()
    BackgroundCheckJob.schedule(context, args.getBoolean("on"))
    invoke.resolve()
  }

  private fun showShareSheet(message: Intent) {
    // The app takes shared text and files too, and would be offered its own.
    val own = arrayOf(ComponentName(context, MainActivity::class.java))
    screen?.startActivity(Intent.createChooser(message, null).putExtra(Intent.EXTRA_EXCLUDE_COMPONENTS, own))
  }

  // A file may lie with a provider that first has to fetch it. The pages wait for each answer before they ask again.
  private fun answerInBackground(
    invoke: Invoke,
    work: (JSObject) -> Unit,
  ) {
    thread {
      val answer = JSObject()
      runCatching { work(answer) }.fold({ invoke.resolve(answer) }, { error -> invoke.reject(error.toString()) })
    }
  }

  private fun answerAccess(invoke: Invoke) {
    val answer = JSObject()
    answer.put("granted", isAllowed(LOCAL_NETWORK, LOCAL_NETWORK_SINCE))
    invoke.resolve(answer)
  }

  private fun isAllowed(
    permission: String,
    since: Int,
  ): Boolean = Build.VERSION.SDK_INT < since || context.checkSelfPermission(permission) == PackageManager.PERMISSION_GRANTED
}
