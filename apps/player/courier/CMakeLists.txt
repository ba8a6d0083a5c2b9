culet_add_game(courier courier.c hud.c models.c plan.c rules.c town.c)
target_link_libraries(courier PRIVATE culet_scenes)
