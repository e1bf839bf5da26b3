from django.urls import URLPattern, path

from adoptui.web.views import boards, state_backends

urlpatterns: list[URLPattern] = [
    path("owners/board/", boards.board, name="board"),
    path("owners/board/map/", boards.board_map, name="board-map"),
    path("owners/board/let-go/", boards.let_go, name="let-go"),
    path("owners/backends/new/", state_backends.follow, name="follow-state"),
    path("owners/backends/<int:pk>/check/", state_backends.check, name="check-state"),
    path("owners/backends/<int:pk>/remove/", state_backends.unfollow, name="unfollow-state"),
]
