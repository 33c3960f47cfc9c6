package org.uttt.game

import android.annotation.SuppressLint
import android.app.PendingIntent
import android.app.Service
import android.content.Context
import android.content.Intent
import android.net.Uri
import android.os.IBinder
import android.os.PowerManager
import android.util.Log
import androidx.core.app.NotificationChannelCompat
import androidx.core.app.NotificationCompat
import androidx.core.app.NotificationManagerCompat

/** Keeps Android from freezing the app while an invite is open or a match is live. Rust says when to stop. */
class MatchService : Service() {
  private var wakeLock: PowerManager.WakeLock? = null

  override fun onBind(intent: Intent?): IBinder? = null

  override fun onStartCommand(
    intent: Intent?,
    flags: Int,
    startId: Int,
  ): Int {
    val text = intent?.getStringExtra(Intent.EXTRA_TEXT).orEmpty()
    try {
      // With no type given, the service takes the one in the manifest.
      startForeground(RUNNING_ID, notification(this, "running", text, NotificationManagerCompat.IMPORTANCE_LOW, text).build())
      val power = getSystemService(Context.POWER_SERVICE) as PowerManager
      val lock = wakeLock ?: power.newWakeLock(PowerManager.PARTIAL_WAKE_LOCK, "uttt:match")
      wakeLock = lock
      lock.setReferenceCounted(false)
      lock.acquire(WAKE_LIMIT_MS)
    } catch (refusal: RuntimeException) {
      Log.w("uttt", "Playing on without the service", refusal)
      stopSelf()
    }
    return START_NOT_STICKY
  }

  override fun onDestroy() {
    wakeLock?.release()
    super.onDestroy()
  }

  companion object {
    private const val RUNNING_ID: Int = 1
    private const val ALERT_ID: Int = 2

    // Just over Rust's limit, and renewed at every pause: a phone asleep would stop Rust's clock.
    private const val WAKE_LIMIT_MS: Long = 16 * 60 * 1000L

    // Not startForegroundService, which kills the app if the service is stopped before it has started.
    fun start(
      context: Context,
      text: String,
    ) {
      try {
        context.startService(Intent(context, MatchService::class.java).putExtra(Intent.EXTRA_TEXT, text))
      } catch (refusal: RuntimeException) {
        Log.w("uttt", "Playing on without the service", refusal)
      }
    }

    fun stop(context: Context) {
      context.stopService(Intent(context, MatchService::class.java))
    }

    /** An alert with a game's `id` replaces only that game's, and a tap on it opens the game. */
    @SuppressLint("MissingPermission")
    fun alert(
      context: Context,
      text: String,
      channelName: String,
      id: String? = null,
    ) {
      val alert =
        notification(context, "alerts", channelName, NotificationManagerCompat.IMPORTANCE_HIGH, text, id)
          .setPriority(NotificationCompat.PRIORITY_HIGH)
          .setAutoCancel(true)
      NotificationManagerCompat.from(context).notify(id, ALERT_ID, alert.build())
    }

    // Android leaves a running service's own notification in place.
    fun clearAlerts(context: Context) {
      NotificationManagerCompat.from(context).cancelAll()
    }

    private fun notification(
      context: Context,
      channelId: String,
      channelName: String,
      importance: Int,
      text: String,
      id: String? = null,
    ): NotificationCompat.Builder {
      val channel = NotificationChannelCompat.Builder(channelId, importance).setName(channelName).build()
      NotificationManagerCompat.from(context).createNotificationChannel(channel)
      // tao reads every intent's action, so this one must have one.
      val open = Intent(context, MainActivity::class.java).setAction(Intent.ACTION_MAIN)
      if (id != null) open.setAction(Intent.ACTION_VIEW).setData(Uri.parse("uttt://open/$id"))
      return NotificationCompat
        .Builder(context, channelId)
        .setSmallIcon(R.drawable.ic_notification)
        .setContentTitle(text)
        .setContentIntent(PendingIntent.getActivity(context, 0, open, PendingIntent.FLAG_IMMUTABLE))
    }
  }
}
