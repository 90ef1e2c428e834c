/** Features, with all beneath them, that a browser may lack without harm. Each needs a reason. */
export const exempt = [
  // The bundler adds the prefix that a browser needs.
  "css.properties.print-color-adjust",
  "css.properties.text-size-adjust",
  "css.properties.user-select",

  // These concern only a mouse, or only a touch screen.
  "api.Element.contextmenu_event",
  "api.Element.touchstart_event",
  "css.properties.cursor",
  "css.properties.resize",
  "html.elements.meta.name.viewport",
  "html.global_attributes.autocapitalize",
  "html.global_attributes.autofocus",

  // The page only looks a little plainer, on screen or on paper.
  "css.at-rules.media.forced-colors",
  "css.at-rules.page",
  "css.properties.break-after",
  "css.properties.overscroll-behavior",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  "html.elements.link.rel.icon",

  // Safari never forces colours.
  "css.properties.forced-color-adjust",

  // iOS 15.4 scrolls to what gets the focus.
  "api.HTMLElement.focus.options_preventScroll_parameter",
  // iOS never asks before a page closes, so an analysis is also saved when its page is hidden.
  "api.Window.beforeunload_event",
  // iOS chooses one file instead of a folder. The button beside it chooses several.
  "html.elements.input.webkitdirectory",
  // Without it, sound waits for the first press on the page.
  "api.Navigator.userActivation",
  "api.UserActivation",
  // The wall hides its button, and the browser's own command fills the screen.
  "api.Document.fullscreenchange_event",
  "api.Document.fullscreenElement",
  "api.Document.fullscreenEnabled",
  "api.Element.requestFullscreen",
  // The wall's screen sleeps as the computer is set to.
  "api.Navigator.wakeLock",
  "api.WakeLock",
  // A wide crosstable is shrunk to fit an upright page.
  "css.properties.size",

  // The site stays in a tab, or is installed from the browser's own menu, and has no badge.
  "api.Navigator.setAppBadge",
  "api.Window.appinstalled_event",
  "api.Window.beforeinstallprompt_event",
  "html.elements.link.rel.manifest",
  "html.elements.meta.name.theme-color",
  // The card that turns pushes on says that this browser has none.
  "api.Notification",
  "api.NotificationEvent",
  "api.PushEvent",
  "api.PushManager",
  "api.PushMessageData",
  "api.PushSubscription",
  "api.ServiceWorkerGlobalScope.notificationclick_event",
  "api.ServiceWorkerGlobalScope.push_event",
  "api.ServiceWorkerRegistration.getNotifications",
  "api.ServiceWorkerRegistration.pushManager",
  "api.ServiceWorkerRegistration.showNotification",
  // The next page that is opened tells the server of a new push address.
  "api.PushSubscriptionChangeEvent",
  "api.ServiceWorkerGlobalScope.pushsubscriptionchange_event",
];
